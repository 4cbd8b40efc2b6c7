//! A scene as SVG, in metres. Colours are attributes, which a page's style sheet can override by class.

mod canvas;
mod labels;
mod layout;
mod paths;
mod pitch;

use std::fmt::{self, Write};

use html_escape::encode_text;

use super::scene::{Scene, wrapped};
use crate::analysis::{Bounds, NodeId};
use canvas::Canvas;
use layout::FONT_SIZE;
pub use paths::zone_path;
use paths::{At, Metres};

const NOTE_HEIGHT: f64 = 3.4;
const NOTE_COLUMNS: usize = 80;
/// In a narrow picture, text and players grow so that text keeps this height.
const SMALLEST_PIXELS: f64 = 10.5;

/// A picture that is `width` pixels wide. With `sources` it is for the board: it gets handles, leaves
/// its notes to the page, and each shape carries the index of its source in that list.
pub fn svg(scene: &Scene, width: u32, sources: Option<&mut Vec<NodeId>>) -> String {
    let mut out = String::with_capacity(8192);
    write_svg(&mut out, scene, width, sources).expect("writing to a string cannot fail");
    out
}

fn write_svg(
    out: &mut String,
    scene: &Scene,
    width: u32,
    sources: Option<&mut Vec<NodeId>>,
) -> fmt::Result {
    let shown = scene.notes.iter().filter(|_| sources.is_none());
    let notes: Vec<_> = shown.flat_map(|note| wrapped(note, NOTE_COLUMNS)).collect();
    let Bounds { min, max } = Bounds::ground();
    let size = max - min;
    let below = notes.len() as f64 * NOTE_HEIGHT + if notes.is_empty() { 0.0 } else { 1.5 };
    let pixel = size.x / f64::from(width);
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {}" width="{width}" height="{:.0}" font-family="sans-serif" text-anchor="middle" stroke-linejoin="round">"#,
        At(min),
        size.x,
        Metres(size.y + below),
        (size.y + below) / pixel
    )?;
    let zoom = (SMALLEST_PIXELS * pixel / FONT_SIZE).clamp(1.0, 2.5);
    Canvas::new(out, zoom, sources).scene(scene)?;
    if !notes.is_empty() {
        write!(
            out,
            r##"<path d="M{} {}h{}v{}H{0}z" fill="#173a22"/>"##,
            min.x,
            max.y,
            size.x,
            Metres(below)
        )?;
    }
    for (line, note) in (1..).zip(&notes) {
        write!(
            out,
            r##"<text x="{}" y="{}" font-size="2.4" text-anchor="start" fill="#fff">{}</text>"##,
            min.x + 2.0,
            Metres(max.y + f64::from(line) * NOTE_HEIGHT),
            encode_text(note)
        )?;
    }
    out.write_str("</svg>\n")
}
