//! The words that orders are read by, as lists for `Word::is`.

use super::orders::Verb;

pub const ATTACK: &str = "invade attack conquer annex seize capture occupy storm assault strike overrun retake recapture \
                      liberate subjugate invades attacks";
pub const OFFENSIVE: &str = "invasion offensive assault attack strike conquest annexation occupation war";
pub const LAUNCH: &str = "launch* begin start commence mount declare order execute continue press conduct initiate wage \
                      carry open resume renew authori* proceed complete";
pub const ADVANCE: &str = "march advance push cross";
pub const NEGATION: &str = "not never no avoid* refrain* cannot nor cancel halt stop abort postpone delay suspend refuse \
                        reject decline";
pub const CONDITION: &str = "if unless once when until";
pub const HEDGE: &str = "prepare preparing preparation* plan plans planning ready readiness deter* defend* guard* repel* \
                     resist* prevent* without before ahead case possible potential future threat* warn* consider* \
                     assess* study simulate rehearse drill* cyber intelligence condemn* could might would whether";
pub const TROOPS: &str = "army armies troops forces force soldiers division* battalion* brigade* regiment* corps infantry \
                      military units navy fleet tanks reserves reinforcements garrison*";
pub const MAKE: &str = "raise raising build building create form train* expand* strengthen increase grow add moderni*";
pub const SEND: &str = "move moving send sending deploy* station position transfer shift relocate bring gather assemble \
                    concentrate withdraw march advance push reinforce";
pub const END: &str = "lift end ease remove drop break leave";
pub const TELLING: [(Verb, &str); 9] = [
    (
        Verb::Industry,
        "factory factories industr* economy infrastructure manufactur* production railway* shipyard* mills",
    ),
    (Verb::Raise, "recruit* mobili* conscript* enlist* levy muster rearm*"),
    (Verb::Fortify, "fortif* fort forts fortress* defences defenses defend entrench* bunker* trenches dig"),
    (Verb::Move, "redeploy* mass amass reposition"),
    (Verb::Ally, "alliance* ally allies pact"),
    (Verb::Trade, "trade trading commerce commercial"),
    (Verb::Peace, "peace ceasefire cease armistice truce aggression"),
    (Verb::Embargo, "embargo* sanction* blockade* boycott*"),
    (Verb::Hold, "hold wait neutral neutrality"),
];
/// Other words that can start a command.
pub const OPENERS: &str = "propose offer impose sign seek make negotiate invest take prepare do fortify recruit mobilise mobilize mass embargo ally";
pub const NUMBERS: [&str; 5] = ["one 1", "two 2 couple", "three 3", "four 4", "five 5"];
