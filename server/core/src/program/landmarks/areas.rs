//! Regions with their names written out, each kept once.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::Slot;
use super::marks::{Mark, Marks};
use crate::analysis::{Anchor, Bounds, Figure, Piece, Shape, Vec2};
use crate::program::code::VariableId;

index_vec::define_index_type! {
    pub struct AreaId = u32;
    DISABLE_MAX_INDEX_CHECK = cfg!(not(debug_assertions));
}

/// The slot of each variable that a rule has shown so far.
pub type Slots = FxHashMap<VariableId, Slot>;

#[derive(Default)]
pub struct Area<'p> {
    fixed: Shape,
    moving: Vec<&'p Figure<VariableId>>,
    slots: Vec<(VariableId, Slot)>,
    /// A mark for each of its figures.
    marks: Vec<Mark>,
    /// It cannot be located in every situation.
    pub has_gap: bool,
}

#[derive(Default)]
pub struct Areas<'p> {
    list: IndexVec<AreaId, Area<'p>>,
    ids: FxHashMap<Vec<Mark>, AreaId>,
    marks: Marks,
}

impl<'p> Areas<'p> {
    /// The variables in its points.
    pub fn slots(&self, id: AreaId) -> Vec<Slot> {
        Vec::from_iter(self.list[id].slots.iter().map(|(_, slot)| *slot))
    }

    /// What it comes to, if it never moves.
    pub fn fixed(&self, id: AreaId) -> Option<&Shape> {
        let area = &self.list[id];
        area.moving.is_empty().then_some(&area.fixed)
    }

    /// Figures that are not finite are left out.
    pub fn locate(&self, id: AreaId, mut find: impl FnMut(Anchor<Slot>) -> Vec2) -> Shape {
        let area = &self.list[id];
        let mut find = |anchor: &Anchor<VariableId>| {
            find(match *anchor {
                Anchor::Ball => Anchor::Ball,
                Anchor::Player(team, number) => Anchor::Player(team, number),
                Anchor::Variable(team, variable) => {
                    let known = area.slots.iter().find(|(it, _)| *it == variable);
                    Anchor::Variable(team, known.expect("every variable has a slot").1)
                }
            })
        };
        let mut shape = area.fixed.clone();
        for figure in &area.moving {
            shape.0.extend(figure.locate(&mut find).ok().flatten());
        }
        shape
    }

    pub fn of_rectangles(&mut self, rectangles: &[Bounds]) -> AreaId {
        let mut area = Area::default();
        for &bounds in rectangles {
            area.fixed.0.push(Piece::Rectangle(bounds));
            area.marks.push(self.marks.rectangle(bounds));
        }
        self.finish(area)
    }

    pub(super) fn finish(&mut self, mut area: Area<'p>) -> AreaId {
        let mut marks = std::mem::take(&mut area.marks);
        marks.sort_unstable();
        marks.dedup();
        area.slots.sort_unstable();
        area.slots.dedup();
        *(self.ids.entry(marks)).or_insert_with(|| self.list.push(area))
    }

    pub(super) fn add_gap(&mut self, area: &mut Area) {
        area.has_gap = true;
        area.marks.push(self.marks.of("gap", Vec::new()));
    }

    pub(super) fn add_figure(
        &mut self,
        area: &mut Area<'p>,
        figure: &'p Figure<VariableId>,
        slots: &mut Slots,
    ) {
        let mut variables = Vec::new();
        figure.anchors(|anchor| match *anchor {
            Anchor::Ball => {}
            Anchor::Player(_, number) => area.has_gap |= !(1..=11).contains(&number),
            Anchor::Variable(_, variable) => variables.push(variable),
        });
        for variable in variables {
            area.slots.push((variable, slot_of(slots, variable)));
        }
        let at_centre = figure.locate(&mut |_| Vec2::default());
        if at_centre.is_err() {
            self.add_gap(area);
        }
        match figure.moves() {
            true => area.moving.push(figure),
            false => area.fixed.0.extend(at_centre.ok().flatten()),
        }
        (area.marks).extend(self.marks.figure(figure, &|variable| slots[&variable]));
        area.has_gap |= self.marks.may_divide_by_zero;
    }
}

pub fn slot_of(slots: &mut Slots, variable: VariableId) -> Slot {
    let next = slots.len();
    *slots.entry(variable).or_insert(next)
}
