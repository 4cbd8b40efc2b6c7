//! The advisor and its answers.

use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr;

use coachlang_core::advisor::{Advisor, Error, Heard, Order, Situation, Team};

use crate::situation::{self, COACHLANG_OUR, CoachlangPoint, CoachlangSituation};
use crate::texts::Texts;

/// Keeps what one team's coach has said, and answers what a player is told.
#[derive(Default)]
pub struct CoachlangAdvisor {
    advisor: Advisor,
    orders: Vec<CoachlangOrder>,
    texts: Texts,
    error: Option<CString>,
    freeform: Option<CString>,
}

/// One action for one player.
#[repr(C)]
pub struct CoachlangOrder {
    /// The name of the rule that gives it, or "advice" or "info".
    pub rule: *const c_char,
    /// The action's keyword, such as "pos" or "mark".
    pub action: *const c_char,
    /// The action in CLang, with its names and variables written out.
    pub text: *const c_char,
    /// It comes from a `dont`.
    pub negated: bool,
    /// The action's region comes to one point, which is `at`.
    pub has_at: bool,
    pub at: CoachlangPoint,
    /// The first `player_count` are those whom the action names, such as the opponents to mark.
    pub players: [c_int; 11],
    pub player_count: usize,
    /// For `coachlang_nearest`.
    pub region: *const c_void,
}

/// They are good, with their strings, until their advisor is next asked, told or freed.
#[repr(C)]
pub struct CoachlangOrders {
    pub items: *const CoachlangOrder,
    pub count: usize,
}

/// An advisor who has heard nothing. Give it to `coachlang_advisor_free` in the end.
#[unsafe(no_mangle)]
pub extern "C" fn coachlang_advisor_new() -> *mut CoachlangAdvisor {
    Box::into_raw(Box::default())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn coachlang_advisor_free(advisor: *mut CoachlangAdvisor) {
    if !advisor.is_null() {
        // SAFETY: it is from `coachlang_advisor_new`, and is not used again.
        drop(unsafe { Box::from_raw(advisor) });
    }
}

/// Takes any datagram that a player receives, or a bare message, up to its `length` or its first
/// NUL. Returns false, and changes nothing, if it cannot be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn coachlang_hear(
    advisor: *mut CoachlangAdvisor,
    datagram: *const c_char,
    length: usize,
) -> bool {
    // SAFETY: it is null or an advisor, which no other thread is using.
    let Some(own) = (unsafe { advisor.as_mut() }) else {
        return false;
    };
    let bytes = match datagram.is_null() {
        true => &[],
        // SAFETY: it leads to `length` bytes.
        false => unsafe { std::slice::from_raw_parts(datagram.cast::<u8>(), length) },
    };
    (own.error, own.freeform) = match own.advisor.hear(bytes) {
        Ok(Heard::Freeform(text)) => (None, Some(c_string(&text))),
        Ok(Heard::Advice | Heard::Other) => (None, None),
        Err(error) => (Some(c_string(&error.to_string())), None),
    };
    own.error.is_none()
}

/// What our `player` is certainly told, in the order of the script. What depends on an unknown part
/// of the situation is left out. If an argument is wrong there are none, and there is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn coachlang_orders(
    advisor: *mut CoachlangAdvisor,
    player: c_int,
    situation: *const CoachlangSituation,
) -> CoachlangOrders {
    let ask: Question = |advisor, _, player, situation| advisor.orders(player, situation);
    // SAFETY: the pointers are passed on as they came.
    unsafe { answer(advisor, COACHLANG_OUR, player, situation, ask) }
}

/// Likewise what the coach expects a player to do, which orders nothing: his `model` rules, his
/// `info`, and all that he says of opponents. `team` is `COACHLANG_OUR` or `COACHLANG_OPP`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn coachlang_descriptions(
    advisor: *mut CoachlangAdvisor,
    team: c_int,
    player: c_int,
    situation: *const CoachlangSituation,
) -> CoachlangOrders {
    // SAFETY: the pointers are passed on as they came.
    unsafe { answer(advisor, team, player, situation, Advisor::descriptions) }
}

/// Moves `point` to the nearest point of the action's region, unless it lies within. Returns false,
/// and leaves it, if the action has no region or an empty one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn coachlang_nearest(
    order: *const CoachlangOrder,
    point: *mut CoachlangPoint,
) -> bool {
    // SAFETY: each is null or good, and `region` of a good order is the advisor's `Order`.
    let (Some(order), Some(point)) = (unsafe {
        let order = order
            .as_ref()
            .and_then(|order| order.region.cast::<Order>().as_ref());
        (order, point.as_mut())
    }) else {
        return false;
    };
    let nearest = order.nearest((*point).into());
    *point = nearest.map_or(*point, Into::into);
    nearest.is_some()
}

/// Why the advisor's last datagram changed nothing, or its last question had no answer, or else
/// NULL. It is good until the advisor is next asked, told or freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn coachlang_error(advisor: *const CoachlangAdvisor) -> *const c_char {
    // SAFETY: it is null or an advisor.
    let own = unsafe { advisor.as_ref() };
    own.map_or(c"the advisor is NULL".as_ptr(), |own| pointer(&own.error))
}

/// The text of the last datagram if that was a `freeform` message, or else NULL. It is good until
/// the advisor is next told or freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn coachlang_freeform(advisor: *const CoachlangAdvisor) -> *const c_char {
    // SAFETY: it is null or an advisor.
    unsafe { advisor.as_ref() }.map_or(ptr::null(), |own| pointer(&own.freeform))
}

type Question = for<'a> fn(&'a mut Advisor, Team, u8, &Situation) -> Result<&'a [Order], Error>;

unsafe fn answer(
    advisor: *mut CoachlangAdvisor,
    team: c_int,
    player: c_int,
    situation: *const CoachlangSituation,
    ask: Question,
) -> CoachlangOrders {
    // SAFETY: it is null or an advisor, which no other thread is using.
    let Some(own) = (unsafe { advisor.as_mut() }) else {
        return CoachlangOrders {
            items: ptr::null(),
            count: 0,
        };
    };
    // SAFETY: it is null or a situation.
    let situation = unsafe { situation.as_ref().map(|situation| situation.read()) };
    own.orders.clear();
    let outcome = situation::player(team, player).and_then(|(team, player)| {
        let situation = situation.ok_or("the situation is NULL")??;
        let orders = ask(&mut own.advisor, team, player, &situation);
        orders.map_err(|error| error.to_string())
    });
    own.error = outcome.as_ref().err().map(|error| c_string(error));

    let orders = outcome.unwrap_or_default();
    let texts = orders
        .iter()
        .flat_map(|order| [&*order.rule, order.action, &*order.text]);
    let mut next_text = own.texts.set(texts);
    for order in orders {
        let mut players = [0; 11];
        for (slot, number) in players.iter_mut().zip(order.players.iter()) {
            *slot = number.into();
        }
        own.orders.push(CoachlangOrder {
            rule: next_text(),
            action: next_text(),
            text: next_text(),
            negated: order.negated,
            has_at: order.at.is_some(),
            at: order.at.unwrap_or_default().into(),
            players,
            player_count: order.players.count() as usize,
            region: ptr::from_ref(order).cast(),
        });
    }
    CoachlangOrders {
        items: own.orders.as_ptr(),
        count: own.orders.len(),
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

fn pointer(text: &Option<CString>) -> *const c_char {
    text.as_ref().map_or(ptr::null(), |text| text.as_ptr())
}
