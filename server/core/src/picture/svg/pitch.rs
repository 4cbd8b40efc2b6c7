//! The grass and its lines.

use std::fmt::{self, Write};

use super::paths::{Metres, circle, polygon};
use crate::analysis::{Bounds, Vec2};
use crate::language::pitch::*;
use crate::picture::scene::boxes;

pub fn pitch(out: &mut String, font_size: f64) -> fmt::Result {
    write!(
        out,
        r##"<path class="grass" fill="#2e7142" d="{}"/><path class="stripes" fill="#fff" fill-opacity=".04" d=""##,
        polygon(&Bounds::ground().corners())
    )?;
    for stripe in 0..5 {
        let left = -HALF_LENGTH + 21.0 * f64::from(stripe);
        write!(out, "M{left} -34h10.5v68h-10.5z")?;
    }
    *out += r##""/><path class="lines" fill="none" stroke="#fff" stroke-opacity=".5" stroke-width=".25" d=""##;
    out.extend(boxes().iter().map(|lines| polygon(&lines.corners())));
    let (spot, edge) = (HALF_LENGTH - PENALTY_SPOT, HALF_LENGTH - PENALTY_AREA.0);
    let reach = Metres((CENTRE_CIRCLE.powi(2) - (spot - edge).powi(2)).sqrt());
    let r = CENTRE_CIRCLE;
    write!(
        out,
        "M0 -{HALF_WIDTH}V{HALF_WIDTH}{}M{edge} -{reach}A{r} {r} 0 0 0 {edge} {reach}M-{edge} -{reach}A{r} {r} 0 0 1 -{edge} {reach}",
        circle(Vec2::default(), r)
    )?;
    out.extend([-spot, 0.0, spot].map(|x| circle(Vec2::new(x, 0.0), 0.15)));
    *out += r#""/>"#;
    let (size, y) = (Metres(font_size), Metres(36.6 + 0.35 * font_size));
    for (x, anchor, text) in [(-50, "start", "our goal"), (50, "end", "their goal")] {
        write!(
            out,
            r##"<text class="ends" x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="#fff" fill-opacity=".75">{text}</text>"##
        )?;
    }
    Ok(())
}
