//! Numbers and outlines, as SVG writes them.

use std::fmt;

use crate::analysis::{Bounds, Piece, Sector, Vec2};
use crate::picture::zone::{Shade, Zone};

/// Renderers fail on huge numbers, and this is far beyond the picture.
const FAR: f64 = 10_000.0;

/// A length, to the centimetre.
pub struct Metres(pub f64);

impl fmt::Display for Metres {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let centimetres = (self.0.clamp(-FAR, FAR) * 100.0).round() as i64;
        // A board has thousands, and this is several times as quick as `write!`.
        let (mut rest, mut text, mut start) = (centimetres.unsigned_abs(), [b'-'; 9], 9);
        for digit in 0.. {
            if digit == 2 {
                start -= 1;
                text[start] = b'.';
            }
            start -= 1;
            (text[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
            if rest == 0 && digit >= 2 {
                break;
            }
        }
        let text = str::from_utf8(&text[start - usize::from(centimetres < 0)..]);
        f.write_str(text.map_err(|_| fmt::Error)?.trim_end_matches(".00"))
    }
}

pub struct At(pub Vec2);

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Shrinking toward the centre keeps the direction of an edge that runs far off.
        let point = self.0 * (FAR / self.0.x.abs().max(self.0.y.abs())).min(1.0);
        write!(f, "{} {}", Metres(point.x), Metres(point.y))
    }
}

pub fn polygon(corners: &[Vec2]) -> String {
    let steps = corners
        .iter()
        .enumerate()
        .map(|(index, corner)| format!("{}{}", if index == 0 { 'M' } else { 'L' }, At(*corner)));
    steps.collect::<String>() + "z"
}

pub fn circle(centre: Vec2, radius: f64) -> String {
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

pub fn cross(centre: Vec2, reach: f64) -> String {
    let (corner, side) = (At(centre - Vec2::new(reach, reach)), Metres(2.0 * reach));
    format!("M{corner}l{side} {side}m0-{side}l-{side} {side}")
}

/// A point is a dot of the radius given.
pub fn outline(piece: &Piece, dot: f64) -> String {
    match piece {
        Piece::Point(at) => circle(*at, dot),
        Piece::Rectangle(bounds) => {
            let reach = Bounds::new(Vec2::new(-FAR, -FAR), Vec2::new(FAR, FAR));
            polygon(&bounds.corners().map(|corner| reach.nearest(corner)))
        }
        Piece::Triangle(corners) => polygon(corners),
        Piece::Quad(corners) => polygon(corners),
        Piece::Sector(sector) => sector_path(sector),
    }
}

/// The part of a zone that has a shade.
pub fn zone_path(zone: &Zone, shade: Shade) -> String {
    let strip = |Bounds { min, max }| {
        let (left, right, bottom) = (Metres(min.x), Metres(max.x), Metres(max.y));
        format!("M{}H{right}V{bottom}H{left}z", At(min))
    };
    zone.strips(shade).map(strip).collect()
}
