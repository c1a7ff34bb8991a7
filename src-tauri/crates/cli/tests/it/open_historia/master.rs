//! A game master for Romania that does all that the game's schema allows, in an order that a seed decides.

use serde_json::{Value, json};
use strum::VariantArray;

/// Each is dealt once before any is dealt again.
#[derive(Clone, Copy, VariantArray)]
enum Move {
    RenameUs,
    RenameRival,
    /// A change without a name, which the game mishandles.
    Repute,
    Stats,
    Found,
    Gain,
    Lose,
    Annex,
    Raise,
    March,
    Bleed,
    Build,
    Parley,
    Approach,
    Catalyst,
    KeepOrders,
}

use Move::*;

const MOVES_A_JUMP: usize = 5;
/// The only region of ours that it ever takes.
pub const BORDERLAND: &str = "ROU.2_1";

pub struct Master {
    dice: fastrand::Rng,
    deck: Vec<Move>,
    serial: u32,
    units: Vec<String>,
    /// The game asks again after an answer that it dislikes.
    jumps: Vec<Value>,
    pub us: String,
    /// By their present names, the one that was last renamed or founded at the end.
    pub rivals: Vec<String>,
    pub growth: Option<f64>,
}

impl Master {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: fastrand::Rng::with_seed(seed),
            deck: Vec::new(),
            serial: 0,
            units: Vec::new(),
            jumps: Vec::new(),
            us: "Romania".into(),
            rivals: ["Hungary", "Bulgaria", "Serbia"].map(String::from).into(),
            growth: None,
        }
    }

    /// The jump that ends this round. The game mends its dates.
    pub fn jump(&mut self, round: usize) -> Value {
        while self.jumps.len() < round {
            let mut jump = json!({ "stopDate": "2016-01-02", "summary": "A week.", "clearActions": true });
            jump["events"] = (0..MOVES_A_JUMP).map(|_| self.event(&mut jump)).collect();
            self.jumps.push(jump);
        }
        self.jumps[round - 1].clone()
    }

    fn event(&mut self, jump: &mut Value) -> Value {
        if self.deck.is_empty() {
            self.deck = Move::VARIANTS.into();
            self.dice.shuffle(&mut self.deck);
        }
        self.serial += 1;
        let dealt = self.deck.remove(0);
        let (title, impacts) = (format!("News {}", self.serial), self.play(dealt, jump));
        json!({ "date": "2016-01-02", "title": title, "description": "It happened.", "impacts": impacts })
    }

    fn play(&mut self, dealt: Move, jump: &mut Value) -> Value {
        let (serial, at) = (self.serial, self.dice.usize(..self.rivals.len()));
        let rival = self.rivals[at].clone();
        // The game goes on telling its AI our first name.
        let us = if self.dice.bool() { self.us.clone() } else { "Romania".into() };
        let (lng, lat) = (23.0 + 4.0 * self.dice.f64(), 44.5 + 2.5 * self.dice.f64());
        let transfer = |region: &str, to: &str| json!([{ "regionId": region, "toCode": to }]);
        let letter = json!([{ "title": "Talks", "countries": [{ "name": rival }], "speaker": rival, "openingMessage": format!("Offer {serial}?") }]);
        match (dealt, self.units.last().cloned()) {
            (RenameUs, _) => {
                self.us = format!("Dacia {serial}");
                json!({ "polityChanges": [{ "code": us, "name": self.us, "aliases": ["The Realm"], "color": "#224488" }] })
            }
            (RenameRival, _) => {
                self.rivals.remove(at);
                self.rivals.push(format!("Union {serial}"));
                json!({ "polityChanges": [{ "code": rival, "name": self.rivals.last(), "tags": ["federal"] }] })
            }
            (Repute, _) => {
                let changes = [us, rival].map(|code| json!({ "code": code, "reputation": self.dice.u8(..=100) }));
                json!({ "polityChanges": changes })
            }
            (Stats, _) => {
                let growth = *self.growth.insert(f64::from(self.dice.i8(-50..50)) / 10.0);
                let economy = json!({ "gdpGrowth": format!("{growth}% (est.)"), "publicDebt": "manageable" });
                json!({ "polityChanges": [{ "code": us, "stats": { "stability": 60, "leader": "A regent", "economy": economy } }] })
            }
            (Found, _) => {
                let name = format!("Free State {serial}");
                self.rivals.push(name.clone());
                let land = transfer(&format!("RUS.{}_1", 2 + self.rivals.len()), &name);
                json!({ "polityChanges": [{ "code": name, "name": name }], "regionTransfers": land })
            }
            (Gain, _) => json!({ "regionTransfers": transfer(&format!("UKR.{}_1", self.dice.u8(1..10)), &us) }),
            (Lose, _) => json!({ "regionTransfers": transfer(BORDERLAND, &rival) }),
            (Annex, _) => json!({ "regionTransfers": [{ "regionId": "Moldova", "toCode": us, "wholeCountry": true }] }),
            (March, Some(unit)) => json!({ "unitOps": [{ "op": "move", "unitId": unit, "toLng": lng, "toLat": lat }] }),
            (Bleed, Some(unit)) if self.dice.bool() => {
                json!({ "unitOps": [{ "op": "strength", "unitId": unit, "strength": 10 }] })
            }
            (Bleed, Some(_)) => json!({ "unitOps": [{ "op": "remove", "unitId": self.units.pop() }] }),
            (Raise | March | Bleed, _) => {
                let name = format!("Legion {serial}");
                self.units.push(name.clone());
                let unit = json!({ "id": name, "name": name, "type": "armor", "ownerCode": us, "strength": 90, "lng": lng, "lat": lat });
                json!({ "unitOps": [{ "op": "spawn", "unit": unit }] })
            }
            (Build, _) => json!({ "markerOps": [
                { "op": "build", "marker": { "name": "Fort", "kind": "bunker", "ownerCode": us, "lng": lng, "lat": lat } },
                { "op": "rename", "name": "Fort", "newName": format!("Fort {serial}") },
                { "op": "remove", "name": format!("Fort {}", self.dice.u32(..=serial)) },
            ] }),
            (Parley, _) => json!({ "createdChats": letter }),
            (Approach | Catalyst | KeepOrders, _) => {
                let scene = json!({ "title": "A crisis", "premise": "It looms.", "opening": "Choose.", "choices": ["Act", "Wait"] });
                match dealt {
                    Approach => jump["diplomaticOutreach"] = letter,
                    Catalyst => jump["catalyst"] = scene,
                    _ => jump["clearActions"] = false.into(),
                }
                json!({})
            }
        }
    }
}
