//! What a campaign starts from.

use serde::Serialize;

pub const HANDBOOK: &str = include_str!("../../../../war-room/crisis_handbook.txt");

#[derive(Debug, Clone, Copy, Serialize, specta::Type)]
pub struct Starter {
    pub name: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    pub text: &'static str,
}

/// For a war room that comes with no constitution: it starts no war that its ruler did not ask for.
pub(crate) const SURVIVAL: Starter = Starter {
    name: "survival",
    title: "Survival",
    blurb: "Lose nothing. Be too costly to attack.",
    text: include_str!("../../../../war-room/constitutions/survival.md"),
};

/// The first is a new campaign's default.
pub const CONSTITUTIONS: [Starter; 4] = [
    Starter {
        name: "conquest",
        title: "Conquest",
        blurb: "Grow by the sword, one winnable war at a time.",
        text: include_str!("../../../../war-room/constitutions/conquest.md"),
    },
    SURVIVAL,
    Starter {
        name: "economic-power",
        title: "Economic power",
        blurb: "Become the workshop that everyone depends on.",
        text: include_str!("../../../../war-room/constitutions/economic-power.md"),
    },
    Starter {
        name: "diplomacy",
        title: "Diplomacy",
        blurb: "Keep the peace and sit at the centre of every treaty.",
        text: include_str!("../../../../war-room/constitutions/diplomacy.md"),
    },
];

/// By name or title, in any case, or by the first word of either.
pub fn constitution(name: &str) -> Option<Starter> {
    let first_word = |starter: &Starter| starter.name.split('-').next().unwrap_or_default();
    let names = |starter: &Starter| [starter.name, first_word(starter)];
    CONSTITUTIONS.into_iter().find(|starter| names(starter).iter().any(|it| world::names::same(it, name)))
}
