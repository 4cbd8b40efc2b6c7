//! From the 2001 grammar to the servers'.

use super::Rewrite;
use super::reading::Renumbering;
use crate::analysis::Players;
use crate::language::{Form, Sort};
use crate::model::{Node, QuirkKind};

/// Something that the servers have no way to say.
pub struct Obstacle<'a> {
    pub node: Node<'a>,
    pub reason: &'static str,
}

/// Converts a form or word that only 2001 has.
pub fn form(node: Node<'_>) -> Result<Vec<Rewrite<'_>>, Obstacle<'_>> {
    let mut args = node.args();
    let Some(form) = node.form() else {
        return match node.word().and_then(|word| word.mode()) {
            Some(mode) => Ok(vec![Rewrite::text(node, mode.word().text())]),
            None => Err(Obstacle {
                node,
                reason: "the servers take at most 128 characters of freeform text",
            }),
        };
    };
    Ok(match (form, args.next()) {
        (Form::Advice2001 | Form::Info2001, Some(time)) => {
            let conditions = args.filter_map(|token| token.arg_of(Sort::Condition));
            conditions
                .map(|condition| Rewrite::precede(condition, time.text()))
                .chain([Rewrite::remove(time)])
                .collect()
        }
        (Form::PlayMode2001, _) => vec![Rewrite::text(node.at(node.id + 1), "playm")],
        (Form::Mark2001 | Form::MarkLane2001, Some(player)) => {
            vec![Rewrite::text(player, format!("{{{}}}", player.text()))]
        }
        (Form::Count2001, _) => {
            let Some((set, region)) = args.next().zip(args.next()) else {
                return Ok(Vec::new());
            };
            match Players::written(set) {
                (_, true) => {
                    return Err(Obstacle {
                        node,
                        reason: "the number of these players is not known",
                    });
                }
                (players, _) => vec![Rewrite::precede(
                    region,
                    format!("{0} {0}", players.count()),
                )],
            }
        }
        (Form::EmptySet, _) => match node.parent().map(|parent| (parent, parent.form())) {
            Some((condition, Some(Form::Owner))) => vec![Rewrite::text(condition, "(false)")],
            Some((condition, Some(Form::Count2001))) => vec![Rewrite::text(condition, "(true)")],
            _ => {
                return Err(Obstacle {
                    node,
                    reason: "the servers have no way to name nobody here",
                });
            }
        },
        // A token gets its time from its message.
        _ => Vec::new(),
    })
}

/// Keeps the 2001 meaning of an `arc` or `htype`, if the servers would read it otherwise.
pub fn meaning(node: Node<'_>) -> Option<Rewrite<'_>> {
    Renumbering::of(node).map(|change| Rewrite::text(change.written, change.converted))
}

/// Converts a whole message.
pub fn message(root: Node<'_>, means_2001: bool) -> Result<Vec<Rewrite<'_>>, Obstacle<'_>> {
    let mut rewrites = Vec::new();
    for quirk in root
        .message
        .quirks
        .iter()
        .filter(|quirk| matches!(quirk.kind, QuirkKind::Only2001 | QuirkKind::LongFreeform))
    {
        rewrites.extend(form(root.at(quirk.element))?);
    }
    if means_2001 {
        rewrites.extend(root.descendants().filter_map(meaning));
    }
    Ok(rewrites)
}
