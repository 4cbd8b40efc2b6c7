//! Each kind of thing in a scene, as SVG elements. What is drawn later lies on top, and so is what
//! the pointer takes.

use std::fmt::{self, Write};

use html_escape::encode_quoted_attribute as escape;

use super::labels::{Label, half_width, labels};
use super::layout::{BALL_RADIUS, CALL_RADIUS, FONT_SIZE, HANDLE_RADIUS, Layout, MARKER_RADIUS};
use super::paths::{At, Metres, circle, cross, outline, polygon, zone_path};
use super::pitch::pitch;
use crate::analysis::{Bounds, NodeId, Piece, Vec2};
use crate::model::Team;
use crate::picture::handles::Grip;
use crate::picture::scene::{Area, Arrow, Call, Handle, Look, Marker, Role, Scene, Stance, Stroke};
use crate::picture::zone::Shade;

pub struct Canvas<'a> {
    out: &'a mut String,
    /// By how much text, players and lines are enlarged.
    zoom: f64,
    sources: Option<&'a mut Vec<NodeId>>,
    layout: Layout,
}

fn colour(look: Look) -> (&'static str, &'static str) {
    match look.role {
        _ if look.is_idle => ("idle", "#d0d7d2"),
        Role::Named => ("named", "#e8f5e9"),
        Role::Ball | Role::Condition => ("condition", "#a5e0ff"),
        Role::Action => ("action", "#ffe066"),
        Role::Forbidden => ("dont", "#ffb3ab"),
    }
}

impl<'a> Canvas<'a> {
    pub fn new(out: &'a mut String, zoom: f64, sources: Option<&'a mut Vec<NodeId>>) -> Self {
        let layout = Layout::default();
        Self {
            out,
            zoom,
            sources,
            layout,
        }
    }

    fn size(&self, metres: f64) -> Metres {
        Metres(metres * self.zoom)
    }

    fn square(&self, radius: f64) -> Vec2 {
        Vec2::new(radius, radius) * self.zoom
    }

    pub fn scene(&mut self, scene: &Scene) -> fmt::Result {
        *self.out += r##"<pattern id="hatch" width="2" height="2" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M1 0V2" stroke="#ffb3ab" stroke-width=".4" class="hatch"/></pattern>"##;
        pitch(self.out, 0.95 * FONT_SIZE * self.zoom)?;
        let zone = zone_path(&scene.zone, Shade::Holds);
        write!(
            self.out,
            r##"<path class="zone" d="{zone}" fill="#8fd8ff" fill-opacity=".35"/>"##
        )?;

        let handles = Vec::from_iter(scene.handles.iter().filter(|_| self.sources.is_some()));
        let (focused, others): (Vec<&Handle>, Vec<_>) =
            handles.into_iter().partition(|handle| handle.is_focus);
        for ball in &scene.balls {
            self.layout.take(*ball, self.square(BALL_RADIUS - 0.3));
        }
        for handle in &focused {
            self.layout.take(handle.at, self.square(HANDLE_RADIUS));
        }
        let mut markers: Vec<_> = scene.markers.iter().map(|it| (it, it.at)).collect();
        markers.sort_by_key(|(marker, _)| marker.stance);
        for (marker, at) in &mut markers {
            *at = self.layout.near(marker.at, self.reach(marker) * 0.9);
        }
        for handle in &others {
            self.layout.take(handle.at, self.square(0.5));
        }
        let mut labels = labels(scene, &mut self.layout, self.zoom).into_iter();

        // Small areas go on top, where they can be seen and clicked.
        let mut areas: Vec<_> = scene.areas.iter().zip(&mut labels).collect();
        let extent = |area: &Area| (area.piece.bounds().max - area.piece.bounds().min).length();
        areas.sort_by(|(a, _), (b, _)| extent(b).total_cmp(&extent(a)));
        for (area, label) in areas {
            self.area(area)?;
            self.close(label)?;
        }
        for (arrow, label) in scene.arrows.iter().zip(&mut labels) {
            self.arrow(arrow)?;
            self.close(label)?;
        }
        for (call, label) in scene.calls.iter().zip(&mut labels) {
            self.call(call)?;
            self.close(label)?;
        }
        for handle in &others {
            // Nobody could tell which of two points a drag would take.
            let near = self.zoom * HANDLE_RADIUS;
            let is_near = |other: &&Handle| (other.at - handle.at).length() < near;
            self.handle(handle, scene.handles.iter().filter(is_near).count() > 1)?;
        }
        for (marker, at) in markers.iter().filter(|(marker, at)| marker.at != *at) {
            self.leader(marker.at, *at)?;
        }
        for (marker, at) in markers.into_iter().rev() {
            self.marker(marker, at)?;
        }
        for handle in focused {
            self.handle(handle, false)?;
        }
        scene.balls.iter().try_for_each(|ball| self.ball(*ball))
    }

    /// Leaves the tag open for more attributes.
    fn open(&mut self, class: fmt::Arguments, look: Option<Look>) -> fmt::Result {
        let Some(look) = look else {
            return write!(self.out, r#"<g class="{class}""#);
        };
        let (role, colour) = colour(look);
        let focus = if look.is_focus { " focus" } else { "" };
        write!(
            self.out,
            r#"<g class="{class} {role}{focus}" color="{colour}""#
        )?;
        if let Some(sources) = &mut self.sources {
            write!(self.out, r#" data-source="{}""#, sources.len())?;
            sources.push(look.source);
        }
        Ok(())
    }

    /// Ends a group with its label, which is only a tooltip if it found no room.
    fn close(&mut self, label: Label) -> fmt::Result {
        let text = escape(&label.text);
        match label.at {
            Some(at) => write!(
                self.out,
                r##"<text x="{}" y="{}" font-size="{}" fill="currentColor" class="label" stroke="#24603a" stroke-width="{}" paint-order="stroke">{text}</text></g>"##,
                Metres(at.x),
                Metres(at.y + 0.36 * FONT_SIZE * self.zoom),
                self.size(FONT_SIZE),
                self.size(0.6),
            ),
            None if text.is_empty() => self.out.write_str("</g>"),
            None => write!(self.out, "<title>{text}</title></g>"),
        }
    }

    /// `dashes` are the lengths of a dash and of a gap. What is idle is dotted.
    fn line(&mut self, path: &str, look: Look, width: f64, dashes: Option<Vec2>) -> fmt::Result {
        let width = self.size(width);
        write!(
            self.out,
            r#"<path d="{path}" stroke="currentColor" stroke-width="{width}""#
        )?;
        match look.is_idle.then_some(Vec2::new(0.3, 0.6)).or(dashes) {
            Some(dashes) => write!(
                self.out,
                r#" stroke-dasharray="{}""#,
                At(dashes * self.zoom)
            ),
            None => Ok(()),
        }
    }

    fn area(&mut self, area: &Area) -> fmt::Result {
        let look = area.look;
        self.open(format_args!("area"), Some(look))?;
        let path = match area.piece {
            Piece::Point(at) if look.role == Role::Forbidden => cross(at, self.zoom),
            _ => outline(&area.piece, 0.6 * self.zoom),
        };
        let dashes = Some(Vec2::new(1.4, 0.8));
        let (width, dashes, fill) = match look.role {
            _ if look.is_idle => (0.3, None, r#"fill="none""#),
            Role::Named => (
                0.18,
                None,
                r#"fill="currentColor" fill-opacity=".03" stroke-opacity=".6""#,
            ),
            Role::Ball => (0.3, dashes, r#"fill="none""#),
            Role::Condition => (0.3, dashes, r#"fill="currentColor" fill-opacity=".12""#),
            Role::Action => (0.3, None, r#"fill="currentColor" fill-opacity=".2""#),
            Role::Forbidden => (0.3, None, r#"fill="url(#hatch)" fill-opacity=".5""#),
        };
        self.out.push('>');
        self.line(&path, look, width, dashes)?;
        write!(self.out, r#" fill-rule="evenodd" {fill}/>"#)
    }

    fn arrow(&mut self, arrow: &Arrow) -> fmt::Result {
        let (look, zoom) = (arrow.look, self.zoom);
        if arrow.stroke == Stroke::Tie {
            self.open(format_args!("tie"), Some(look))?;
            self.out.push('>');
            self.line(
                &format!("M{}L{}", At(arrow.from), At(arrow.to)),
                look,
                0.2,
                None,
            )?;
            return self.out.write_str(r#" stroke-opacity=".7"/>"#);
        }
        self.open(format_args!("arrow"), Some(look))?;
        self.out.push('>');
        let (length, (ahead, aside)) = ((arrow.to - arrow.from).length(), arrow.directions());
        let gap = (MARKER_RADIUS * zoom).min(length / 4.0);
        let (start, tip) = (arrow.from + ahead * gap, arrow.to - ahead * (gap + 0.2));
        let neck = tip - ahead * (1.6 * zoom);
        let mut path = format!("M{}", At(start));
        if arrow.stroke == Stroke::Dribble {
            for wave in 1..((neck - start).length() / (1.2 * zoom)) as u32 {
                let swing = if wave % 2 == 0 { 0.6 } else { -0.6 };
                let way = ahead * (1.2 * f64::from(wave)) + aside * swing;
                write!(path, "L{}", At(start + way * zoom))?;
            }
        }
        write!(path, "L{}", At(neck))?;
        match arrow.stroke {
            Stroke::Move => self.line(&path, look, 0.28, Some(Vec2::new(0.8, 0.7)))?,
            _ => self.line(&path, look, 0.42, None)?,
        }
        let wing = aside * (0.8 * zoom);
        let (head, width) = (polygon(&[tip, neck + wing, neck - wing]), self.size(0.15));
        let fill = if look.is_idle { "none" } else { "currentColor" };
        write!(
            self.out,
            r#" fill="none"/><path d="{head}" fill="{fill}" stroke="currentColor" stroke-width="{width}"/>"#
        )?;
        if look.role != Role::Forbidden {
            return Ok(());
        }
        let (path, width) = (cross((start + tip) * 0.5, 1.1 * zoom), self.size(0.5));
        write!(
            self.out,
            r#"<path d="{path}" stroke="currentColor" stroke-width="{width}"/>"#
        )
    }

    fn call(&mut self, call: &Call) -> fmt::Result {
        self.open(format_args!("call"), Some(call.look))?;
        self.out.push('>');
        self.line(
            &circle(call.at, CALL_RADIUS * self.zoom),
            call.look,
            0.3,
            None,
        )?;
        self.out.write_str(r#" fill="none"/>"#)
    }

    /// From a player's place to where there was room to draw him.
    fn leader(&mut self, place: Vec2, drawn: Vec2) -> fmt::Result {
        let (dot, width) = (circle(place, 0.25 * self.zoom), self.size(0.15));
        write!(
            self.out,
            r##"<path class="leader" d="{dot}M{}L{}" fill="#fff" stroke="#fff" stroke-width="{width}"/>"##,
            At(place),
            At(drawn)
        )
    }

    fn reach(&self, marker: &Marker) -> Vec2 {
        let half_width = MARKER_RADIUS.max(half_width(&marker.label) + 0.5);
        Vec2::new(half_width, MARKER_RADIUS) * self.zoom
    }

    /// Ours are round and theirs are square, so that colour is not the only sign.
    fn marker(&mut self, marker: &Marker, at: Vec2) -> fmt::Result {
        let (team, reach) = (marker.team.name(), self.reach(marker));
        let (shirt, pale, ink, round) = match marker.team {
            Team::Our => ("#ffd43b", "#fff3bf", "#1b1b1b", reach.y),
            Team::Opp => ("#d6336c", "#fcc2d7", "#fff", 0.3),
        };
        let (stance, fill, stroke, ink, is_dashed) = match marker.stance {
            Stance::Given => ("given", shirt, "#1b1b1b", ink, false),
            Stance::Assumed => ("assumed", pale, "#1b1b1b", "#1b1b1b", true),
            Stance::Told => ("told", "#1d4a2b", shirt, "#fff", false),
            Stance::Home => ("home", "#2e7142", shirt, "#fff", true),
        };
        let is_idle = marker.look.is_some_and(|look| look.is_idle);
        let (fill, stroke, ink) = match is_idle {
            true => ("#2e7142", "currentColor", "currentColor"),
            false => (fill, stroke, ink),
        };
        self.open(format_args!("player {team} {stance}"), marker.look)?;
        if self.sources.is_some() {
            match (marker.grip, marker.number, marker.stance) {
                (Some(grip), ..) => self.grip(grip, marker.at)?,
                (_, Some(number), Stance::Given | Stance::Assumed) => {
                    write!(self.out, r#" data-player="{team}:{number}""#)?;
                    self.place(marker.at)?;
                }
                _ => {}
            }
        }
        let width = self.size(if marker.stance == Stance::Told {
            0.4
        } else {
            0.25
        });
        write!(
            self.out,
            r#"><rect x="{}" y="{}" width="{}" height="{}" rx="{}" fill="{fill}" stroke="{stroke}" stroke-width="{width}""#,
            Metres(at.x - reach.x),
            Metres(at.y - reach.y),
            Metres(2.0 * reach.x),
            Metres(2.0 * reach.y),
            Metres(round)
        )?;
        if is_dashed || is_idle {
            write!(
                self.out,
                r#" stroke-dasharray="{}""#,
                At(Vec2::new(0.7, 0.45) * self.zoom)
            )?;
        }
        write!(
            self.out,
            r#"/><text x="{}" y="{}" font-size="{}" font-weight="bold" fill="{ink}">{}</text></g>"#,
            Metres(at.x),
            Metres(at.y + 0.36 * FONT_SIZE * self.zoom),
            self.size(FONT_SIZE),
            escape(&marker.label)
        )
    }

    fn place(&mut self, at: Vec2) -> fmt::Result {
        write!(
            self.out,
            r#" data-x="{}" data-y="{}""#,
            Metres(at.x),
            Metres(at.y)
        )
    }

    fn grip(&mut self, grip: Grip, at: Vec2) -> fmt::Result {
        write!(self.out, r#" data-handle="{grip}""#)?;
        self.place(at)
    }

    fn handle(&mut self, handle: &Handle, is_hidden: bool) -> fmt::Result {
        let focus = if handle.is_focus { " focus" } else { "" };
        self.open(format_args!("handle{focus}"), None)?;
        self.grip(handle.grip, handle.at)?;
        let path = match handle.is_focus {
            true => {
                let reach = self.square(HANDLE_RADIUS);
                polygon(&Bounds::new(handle.at - reach, handle.at + reach).corners())
            }
            false => circle(handle.at, 0.65 * self.zoom),
        };
        write!(
            self.out,
            r##"{}><path d="{path}" fill="#fff" stroke="#1b1b1b" stroke-width=".2"/><title>{}</title></g>"##,
            if is_hidden { r#" display="none""# } else { "" },
            escape(&handle.label)
        )
    }

    fn ball(&mut self, at: Vec2) -> fmt::Result {
        self.open(format_args!("ball"), None)?;
        self.place(at)?;
        write!(
            self.out,
            r##" transform="translate({}) scale({})"><circle r="{BALL_RADIUS}" fill="#fff" stroke="#111" stroke-width=".3"/><path d="M0-.65.62-.2.38.53h-.76L-.62-.2z" fill="#111"/></g>"##,
            At(at),
            self.size(1.0)
        )
    }
}
