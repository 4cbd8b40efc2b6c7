//! What directives say, as far as that is known before any situation.

use index_vec::IndexVec;

use super::bindings::Mask;
use super::code::{ActionId, Code, Directive, Part, Region, RegionId};
use super::links::Links;
use super::traits::Traits;
use crate::analysis::{Piece, Players, Vec2};
use crate::model::Team;

/// One action, for some players of one team.
#[derive(Clone, Copy)]
pub struct Said {
    pub team: Team,
    pub players: Players,
    pub negated: bool,
    pub action: ActionId,
    pub others: Players,
}

#[derive(Clone, Copy)]
pub struct Ready {
    pub said: Said,
    pub at: Option<Vec2>,
    /// A region that is not one fixed figure, and so is located in each frame.
    pub open_region: Option<RegionId>,
}

/// `None` if the directive has a variable, or a name that stands for nothing.
pub fn ready(
    code: &Code,
    links: &Links,
    regions: &IndexVec<RegionId, Traits>,
    directive: &Directive,
) -> Option<Box<[Ready]>> {
    let action = |part: &Part<ActionId>| {
        let id = links.follow(*part).ok()?;
        let action = &code.actions[id];
        let region = action
            .region
            .map(|region| links.follow(region))
            .transpose()
            .ok()?;
        let has_variables = !directive.players.variables.is_empty()
            || action
                .others
                .as_ref()
                .is_some_and(|set| !set.variables.is_empty())
            || region.is_some_and(|id| regions[id].variables != Mask::NONE);
        let (at, open_region) = match region.map(|id| &code.regions[id].0) {
            Some(Region::Figure {
                folded: Some(Piece::Point(at)),
                ..
            }) => (Some(*at), None),
            Some(Region::Figure {
                folded: Some(_), ..
            }) => (None, None),
            _ => (None, region),
        };
        let said = Said {
            team: directive.team,
            players: directive.players.numbers,
            negated: directive.negated,
            action: id,
            others: action
                .others
                .as_ref()
                .map_or(Players::NONE, |set| set.numbers),
        };
        (!has_variables).then_some(Ready {
            said,
            at,
            open_region,
        })
    };
    directive.actions.iter().map(action).collect()
}
