//! A scene as SVG, in metres. Colours are attributes, which a page's style sheet can override by class.

use std::fmt::{self, Write};

use html_escape::encode_quoted_attribute as escape;

use super::scene::{Area, Arrow, Look, Marker, Role, Scene, Stroke, boxes, wrapped};
use crate::analysis::{Bounds, NodeId, Piece, Sector, Vec2};
use crate::language::pitch::*;
use crate::model::Team;

/// Renderers fail on huge numbers, and this is far beyond the picture.
const FAR: f64 = 10_000.0;
const NOTE_HEIGHT: f64 = 3.4;
const NOTE_COLUMNS: usize = 80;
const MARKER_RADIUS: f64 = 1.9;

/// A length, to the centimetre.
struct Metres(f64);

impl fmt::Display for Metres {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let centimetres = (self.0.clamp(-FAR, FAR) * 100.0).round() as i64;
        let (sign, whole, rest) = (
            if centimetres < 0 { "-" } else { "" },
            centimetres.abs() / 100,
            centimetres.abs() % 100,
        );
        if rest == 0 {
            write!(f, "{sign}{whole}")
        } else {
            write!(f, "{sign}{whole}.{rest:02}")
        }
    }
}

struct At(Vec2);

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Shrinking toward the centre keeps the direction of an edge that runs far off.
        let point = self.0 * (FAR / self.0.x.abs().max(self.0.y.abs())).min(1.0);
        write!(f, "{} {}", Metres(point.x), Metres(point.y))
    }
}

/// With `sources`, the picture is for the board: it gets handles, leaves its notes to the page,
/// and each shape carries the index of its source in that list.
pub fn svg(scene: &Scene, width: u32, sources: Option<&mut Vec<NodeId>>) -> String {
    let mut canvas = Canvas {
        out: String::with_capacity(8192),
        sources,
        labels: Vec::new(),
    };
    canvas
        .scene(scene, width)
        .expect("writing to a string cannot fail");
    canvas.out
}

struct Canvas<'a> {
    out: String,
    sources: Option<&'a mut Vec<NodeId>>,
    labels: Vec<Bounds>,
}

fn colour(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Named => ("named", "#e8f5e9"),
        Role::Condition => ("condition", "#8fd8ff"),
        Role::Action => ("action", "#ffe066"),
        Role::Forbidden => ("dont", "#ff9d94"),
    }
}

impl Canvas<'_> {
    fn scene(&mut self, scene: &Scene, width: u32) -> fmt::Result {
        let is_board = self.sources.is_some();
        let shown = scene.notes.iter().filter(|_| !is_board);
        let notes: Vec<_> = shown.flat_map(|note| wrapped(note, NOTE_COLUMNS)).collect();
        let Bounds { min, max } = Bounds::ground();
        let size = max - min;
        let height =
            size.y + notes.len() as f64 * NOTE_HEIGHT + if notes.is_empty() { 0.0 } else { 1.5 };
        write!(
            self.out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {}" width="{width}" height="{:.0}" font-family="sans-serif" text-anchor="middle" stroke-linejoin="round">"#,
            At(min),
            size.x,
            Metres(height),
            f64::from(width) * height / size.x
        )?;
        self.out += r##"<pattern id="hatch" width="1.6" height="1.6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M.8 0V1.6" stroke="#ff9d94" stroke-width=".45" class="hatch"/></pattern>"##;
        self.pitch()?;
        // Small areas go on top, where they can be seen and clicked.
        let mut areas: Vec<_> = scene.areas.iter().collect();
        let extent = |area: &Area| (area.piece.bounds().max - area.piece.bounds().min).length();
        areas.sort_by(|a, b| extent(b).total_cmp(&extent(a)));
        self.labels.extend(
            scene
                .markers
                .iter()
                .map(|marker| around(marker.at, MARKER_RADIUS, MARKER_RADIUS)),
        );
        self.labels
            .extend(scene.ball.map(|ball| around(ball, 1.3, 1.3)));
        areas.into_iter().try_for_each(|area| self.area(area))?;
        scene
            .arrows
            .iter()
            .try_for_each(|arrow| self.arrow(arrow))?;
        for is_ghost in [true, false] {
            scene
                .markers
                .iter()
                .filter(|marker| marker.is_ghost == is_ghost)
                .try_for_each(|marker| self.marker(marker))?;
        }
        for handle in scene.handles.iter().filter(|_| is_board) {
            let (class, x, y) = (
                match (
                    handle.is_focus,
                    scene.markers.iter().any(|marker| marker.at == handle.at),
                ) {
                    (true, true) => " focus on-player",
                    (true, false) => " focus",
                    (false, _) => "",
                },
                Metres(handle.at.x),
                Metres(handle.at.y),
            );
            write!(
                self.out,
                r#"<g class="handle{class}" data-handle="{}" data-x="{x}" data-y="{y}" transform="translate({x} {y})"><circle r="2"/><path d="M-.7-.7h1.4v1.4h-1.4z"/></g>"#,
                handle.grip
            )?;
        }
        if let Some(ball) = scene.ball {
            write!(
                self.out,
                r##"<g class="ball" transform="translate({})"><circle r="1.3" fill="#fff" stroke="#111" stroke-width=".3"/><path d="M0-.65.62-.2.38.53h-.76L-.62-.2z" fill="#111"/></g>"##,
                At(ball)
            )?;
        }
        if !notes.is_empty() {
            write!(
                self.out,
                r##"<path d="M{}h{}V{}H{}z" fill="#173a22"/>"##,
                At(Vec2::new(min.x, max.y)),
                size.x,
                Metres(min.y + height),
                min.x
            )?;
        }
        for (line, note) in (1..).zip(&notes) {
            let y = Metres(max.y + f64::from(line) * NOTE_HEIGHT);
            write!(
                self.out,
                r##"<text x="{}" y="{y}" font-size="2.4" text-anchor="start" fill="#fff">{}</text>"##,
                min.x + 2.0,
                escape(note)
            )?;
        }
        self.out.write_str("</svg>\n")
    }

    fn pitch(&mut self) -> fmt::Result {
        write!(
            self.out,
            r##"<path class="grass" fill="#2e7142" d="{}"/><path class="stripes" fill="#fff" fill-opacity=".04" d=""##,
            polygon(&Bounds::ground().corners())
        )?;
        for stripe in 0..5 {
            write!(
                self.out,
                "M{} -34h10.5v68h-10.5z",
                -HALF_LENGTH + 21.0 * f64::from(stripe)
            )?;
        }
        self.out += r##""/><path class="lines" fill="none" stroke="#fff" stroke-opacity=".6" stroke-width=".25" d=""##;
        self.out
            .extend(boxes().iter().map(|lines| polygon(&lines.corners())));
        let (spot, edge) = (HALF_LENGTH - PENALTY_SPOT, HALF_LENGTH - PENALTY_AREA.0);
        let reach = Metres((CENTRE_CIRCLE.powi(2) - (spot - edge).powi(2)).sqrt());
        let r = CENTRE_CIRCLE;
        write!(
            self.out,
            "M0 -{HALF_WIDTH}V{HALF_WIDTH}{}M{edge} -{reach}A{r} {r} 0 0 0 {edge} {reach}M-{edge} -{reach}A{r} {r} 0 0 1 -{edge} {reach}",
            circle(Vec2::default(), r)
        )?;
        self.out
            .extend([-spot, 0.0, spot].map(|x| circle(Vec2::new(x, 0.0), 0.15)));
        write!(
            self.out,
            r##""/><text class="ends" x="-{HALF_LENGTH}" y="37.3" font-size="2" text-anchor="start" fill="#fff" fill-opacity=".7">our goal</text>"##
        )?;
        write!(
            self.out,
            r##"<text class="ends" x="{HALF_LENGTH}" y="37.3" font-size="2" text-anchor="end" fill="#fff" fill-opacity=".7">their goal</text>"##
        )
    }

    fn open(&mut self, class: &str, look: Option<Look>) -> fmt::Result {
        let Some(look) = look else {
            return write!(self.out, r#"<g class="{class}">"#);
        };
        let (role, colour) = colour(look.role);
        write!(
            self.out,
            r#"<g class="{class} {role}{}" color="{colour}""#,
            if look.is_focus { " focus" } else { "" }
        )?;
        if let Some(sources) = &mut self.sources {
            write!(self.out, r#" data-source="{}""#, sources.len())?;
            sources.push(look.source);
        }
        self.out.write_str(">")
    }

    /// Writes a label at the nearest free line.
    fn label(&mut self, text: &str, wanted: Vec2) -> fmt::Result {
        if text.is_empty() {
            return Ok(());
        }
        let (half_width, ground) = (half_width(text), Bounds::ground());
        let room = Bounds::new(
            ground.min + Vec2::new(half_width + 1.0, 2.0),
            ground.max - Vec2::new(half_width + 1.0, 2.0),
        );
        let mut places = [0.0, 2.8, -2.8, 5.6, -5.6]
            .into_iter()
            .map(|shift| room.nearest(wanted + Vec2::new(0.0, shift)));
        let is_free = |at: &Vec2| {
            self.labels
                .iter()
                .all(|taken| taken.intersection(around(*at, half_width, 1.2)).is_none())
        };
        let Some(at) = places.find(is_free) else {
            return write!(self.out, "<title>{}</title>", escape(text));
        };
        self.labels.push(around(at, half_width, 1.2));
        write!(
            self.out,
            r##"<text x="{}" y="{}" font-size="2.2" fill="currentColor" class="label" stroke="#24603a" stroke-width=".6" paint-order="stroke">{}</text>"##,
            Metres(at.x),
            Metres(at.y + 0.8),
            escape(text)
        )
    }

    fn area(&mut self, area: &Area) -> fmt::Result {
        self.open("area", Some(area.look))?;
        let (outline, label_at) = match &area.piece {
            Piece::Point(at) if area.look.role == Role::Forbidden => (
                format!("M{}l2 2m0-2l-2 2", At(*at - Vec2::new(1.0, 1.0))),
                *at - Vec2::new(0.0, 2.6),
            ),
            Piece::Point(at) => (circle(*at, 0.6), *at - Vec2::new(0.0, 2.4)),
            Piece::Rectangle(bounds) => {
                let visible = Bounds::new(
                    Bounds::ground().nearest(bounds.min),
                    Bounds::ground().nearest(bounds.max),
                );
                let reach = Bounds::new(Vec2::new(-FAR, -FAR), Vec2::new(FAR, FAR));
                (
                    polygon(&bounds.corners().map(|corner| reach.nearest(corner))),
                    Vec2::new(
                        visible
                            .centre()
                            .x
                            .min(visible.min.x + 1.5 + half_width(&area.label)),
                        visible.min.y + 2.2,
                    ),
                )
            }
            Piece::Triangle(corners) => (polygon(corners), area.piece.middle()),
            Piece::Quad(corners) => (polygon(corners), area.piece.middle()),
            Piece::Sector(sector) => (sector_path(sector), area.piece.middle()),
        };
        let paint = match area.look.role {
            Role::Named => {
                r#"fill="currentColor" fill-opacity=".04" stroke-opacity=".55" stroke-width=".2""#
            }
            Role::Condition => {
                r#"fill="currentColor" fill-opacity=".2" stroke-width=".35" stroke-dasharray="1.4 .8""#
            }
            Role::Action => r#"fill="currentColor" fill-opacity=".22" stroke-width=".35""#,
            Role::Forbidden => r#"fill="url(#hatch)" fill-opacity=".6" stroke-width=".35""#,
        };
        write!(
            self.out,
            r#"<path d="{outline}" stroke="currentColor" fill-rule="evenodd" {paint}/>"#
        )?;
        self.label(&area.label, label_at)?;
        self.out.write_str("</g>")
    }

    fn arrow(&mut self, arrow: &Arrow) -> fmt::Result {
        self.open("arrow", Some(arrow.look))?;
        let length = (arrow.to - arrow.from).length();
        let ahead = (arrow.to - arrow.from) * (1.0 / length);
        let aside = Vec2::new(-ahead.y, ahead.x);
        let gap = MARKER_RADIUS.min(length / 4.0);
        let (start, tip) = (arrow.from + ahead * gap, arrow.to - ahead * (gap + 0.2));
        let neck = tip - ahead * 1.6;
        let mut line = format!("M{}", At(start));
        if arrow.stroke == Stroke::Dribble {
            for wave in 1..((length - 2.0 * gap - 1.6) / 1.2) as u32 {
                write!(
                    line,
                    "L{}",
                    At(start
                        + ahead * (1.2 * f64::from(wave))
                        + aside * if wave % 2 == 0 { 0.6 } else { -0.6 })
                )?;
            }
        }
        let dashes = if arrow.stroke == Stroke::Move {
            r#" stroke-dasharray=".8 .7" stroke-width=".28""#
        } else {
            r#" stroke-width=".45""#
        };
        write!(
            self.out,
            r#"<path d="{line}L{}" fill="none" stroke="currentColor"{dashes}/>"#,
            At(neck)
        )?;
        write!(
            self.out,
            r#"<path d="{}" fill="currentColor"/>"#,
            polygon(&[tip, neck + aside * 0.8, neck - aside * 0.8])
        )?;
        let middle = (start + tip) * 0.5;
        if arrow.look.role == Role::Forbidden {
            write!(
                self.out,
                r#"<path d="M{}l2.4 2.4m0-2.4l-2.4 2.4" stroke="currentColor" stroke-width=".55"/>"#,
                At(middle - Vec2::new(1.2, 1.2))
            )?;
        }
        // Beside the line, far enough for the label's own width.
        let side = if aside.y > 0.0 { aside * -1.0 } else { aside };
        self.label(
            &arrow.label,
            middle + side * (2.2 + side.x.abs() * half_width(&arrow.label)),
        )?;
        self.out.write_str("</g>")
    }

    /// Ours are round and theirs are square, so that colour is not the only sign.
    fn marker(&mut self, marker: &Marker) -> fmt::Result {
        self.open(
            &format!(
                "player {}{}",
                marker.team.name(),
                if marker.is_ghost { " ghost" } else { "" }
            ),
            marker.look,
        )?;
        let (fill, ink) = if marker.team == Team::Our {
            ("#ffd43b", "#1b1b1b")
        } else {
            ("#c2255c", "#fff")
        };
        let radius = if marker.is_ghost { 1.5 } else { MARKER_RADIUS };
        let half_width = radius.max(half_width(&marker.label) + 0.4);
        let Bounds { min, max } = around(marker.at, half_width, radius);
        let round = if marker.team == Team::Our {
            radius
        } else {
            0.3
        };
        let (paint, ink, size) = match marker.is_ghost {
            true => (
                r##"fill-opacity=".25" stroke="#fff" stroke-dasharray=".5 .4" stroke-width=".18""##,
                "#fff",
                1.8,
            ),
            false => (r##"stroke="#1b1b1b" stroke-width=".25""##, ink, 2.2),
        };
        write!(
            self.out,
            r#"<rect x="{}" y="{}" width="{}" height="{}" rx="{round}" fill="{fill}" {paint}/>"#,
            Metres(min.x),
            Metres(min.y),
            Metres(max.x - min.x),
            Metres(max.y - min.y)
        )?;
        write!(
            self.out,
            r#"<text x="{}" y="{}" font-size="{size}" font-weight="bold" fill="{ink}">{}</text></g>"#,
            Metres(marker.at.x),
            Metres(marker.at.y + 0.36 * size),
            escape(&marker.label)
        )
    }
}

/// Roughly, of a label.
fn half_width(text: &str) -> f64 {
    0.62 * text.chars().count() as f64
}

fn around(at: Vec2, half_width: f64, half_height: f64) -> Bounds {
    Bounds::new(
        at - Vec2::new(half_width, half_height),
        at + Vec2::new(half_width, half_height),
    )
}

fn polygon(corners: &[Vec2]) -> String {
    let steps = corners
        .iter()
        .enumerate()
        .map(|(index, corner)| format!("{}{}", if index == 0 { 'M' } else { 'L' }, At(*corner)));
    steps.collect::<String>() + "z"
}

fn circle(centre: Vec2, radius: f64) -> String {
    let (r, east, west) = (
        Metres(radius),
        At(centre + Vec2::new(radius, 0.0)),
        At(centre - Vec2::new(radius, 0.0)),
    );
    format!("M{east}A{r} {r} 0 0 1 {west}A{r} {r} 0 0 1 {east}z")
}

fn sector_path(sector: &Sector) -> String {
    let (inner, outer) = (sector.inner.min(FAR / 2.0), sector.outer.min(FAR / 2.0));
    if sector.span >= 360.0 {
        return circle(sector.centre, outer)
            + &if inner > 0.0 {
                circle(sector.centre, inner)
            } else {
                String::new()
            };
    }
    let (large, end) = (u8::from(sector.span > 180.0), sector.begin + sector.span);
    let at = |radius, angle| At(sector.at(radius, angle));
    let (i, o) = (Metres(inner), Metres(outer));
    format!(
        "M{}A{o} {o} 0 {large} 1 {}L{}A{i} {i} 0 {large} 0 {}z",
        at(outer, sector.begin),
        at(outer, end),
        at(inner, end),
        at(inner, sector.begin)
    )
}
