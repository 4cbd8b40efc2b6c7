//! The orders of a rule without variables, worked out before any situation.

use index_vec::IndexVec;

use super::bindings::Mask;
use super::code::{Code, Region, RegionId, RuleId};
use super::links::Links;
use super::told::Told;
use super::traits::Traits;
use crate::analysis::{Piece, Players};

pub struct Ready {
    pub orders: Box<[Told]>,
    /// Those whose region is not one fixed figure, and so is located in each frame.
    pub open_regions: Box<[(usize, RegionId)]>,
}

/// `None` if its directives have a variable or a name that stands for nothing. Also if names give it
/// more orders than it has items, as then the copies could outgrow the script.
pub fn ready(
    code: &Code,
    links: &Links,
    regions: &IndexVec<RegionId, Traits>,
    rule: RuleId,
) -> Option<Ready> {
    let (mut orders, mut open_regions) = (Vec::new(), Vec::new());
    for directive in &code.rules[rule].directives {
        let directive = &code.directives[links.follow(*directive).ok()?];
        for action in &directive.actions {
            let id = links.follow(*action).ok()?;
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
            if has_variables || orders.len() > code.rules[rule].size as usize {
                return None;
            }
            let at = match region.map(|id| &code.regions[id].0) {
                Some(Region::Figure {
                    folded: Some(Piece::Point(at)),
                    ..
                }) => Some(*at),
                Some(Region::Figure {
                    folded: Some(_), ..
                }) => None,
                _ => {
                    open_regions.extend(region.map(|id| (orders.len(), id)));
                    None
                }
            };
            orders.push(Told {
                rule,
                team: directive.team,
                players: directive.players.numbers,
                negated: directive.negated,
                action: id,
                others: action
                    .others
                    .as_ref()
                    .map_or(Players::NONE, |set| set.numbers),
                place: Ok(at),
                bindings: None,
            });
        }
    }
    Some(Ready {
        orders: orders.into(),
        open_regions: open_regions.into(),
    })
}
