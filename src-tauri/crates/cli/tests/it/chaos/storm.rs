//! What goes wrong in which round: first each thing once by schedule, then at random.

use practice::{Fault, Fault::*, Faults};
use strum::IntoEnumIterator;

use super::model::ModelFault;

/// What is done to Regent itself once its next jump has been charged.
#[derive(Debug, Clone, Copy, PartialEq, strum::EnumIter)]
pub enum Blow {
    Kill,
    Suspension,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mishap {
    Site(Fault),
    Model(ModelFault),
    Player(Blow),
}

/// These have their one chance when the game is created.
const AT_CREATION: [Fault; 2] = [StartStalls, SignInAtStart];

/// For each round, what is armed when the model is first asked for its orders. A fault that waits for a load goes with
/// one that causes it, and one that waits for the advisor has its chance by the next round.
const SCHEDULE: [(&[Fault], ModelFault, Option<Blow>); 5] = [
    (
        &[KnownPopup, OrderNotSaved, SlowAdvisor, RequestFromWorker, Catalyst],
        ModelFault::CutOff,
        Some(Blow::Suspension),
    ),
    (&[SignInPrompt, IntroSlides, FalseConquest, JumpSavedButCut, AdvisorError], ModelFault::Refusal, None),
    (&[ChatNeverAnswers, LiveEngine, EmptyJump, RequestFromFrame, ChangedCache], ModelFault::Empty, None),
    (
        &[Captcha, StartPlayingOnReload, PaidRewritePrompt, JumpLost, UnparseablePrompt, ChatOpenedByJump],
        ModelFault::Html,
        None,
    ),
    (&[UnknownPopup, RenamedControl, NoCache, EmptyBalance, RenameNation], ModelFault::Unavailable, Some(Blow::Kill)),
];
pub const SCHEDULED_ROUNDS: u32 = SCHEDULE.len() as u32;

pub struct Storm {
    faults: Faults,
    dice: fastrand::Rng,
    /// Dealt from, so that everything comes up equally often.
    pack: Vec<Mishap>,
    round: u32,
    /// What has befallen the model and the player. The site keeps its own count.
    pub struck: Vec<Mishap>,
    pub blow: Option<Blow>,
    pub calm: bool,
}

fn every_mishap() -> impl Iterator<Item = Mishap> {
    let others = ModelFault::iter().map(Mishap::Model).chain(Blow::iter().map(Mishap::Player));
    Fault::iter().map(Mishap::Site).chain(others)
}

impl Storm {
    pub fn new(faults: Faults, dice: fastrand::Rng) -> Self {
        AT_CREATION.into_iter().for_each(|fault| faults.arm(fault));
        Self { faults, dice, pack: Vec::new(), round: 0, struck: Vec::new(), blow: None, calm: false }
    }

    /// Arms this round's mishaps when the model is first asked in it, and gives the model's own.
    pub fn deciding(&mut self, round: u32) -> Option<ModelFault> {
        if self.calm || std::mem::replace(&mut self.round, round) == round {
            return None;
        }
        let mut model_fault = None;
        for mishap in self.mishaps(round) {
            match mishap {
                // Regent sends nothing at a balance that it sees to be empty.
                Mishap::Site(EmptyBalance) => self.faults.arm_unseen(EmptyBalance),
                Mishap::Site(fault) => self.faults.arm(fault),
                Mishap::Model(fault) => model_fault = Some(fault),
                Mishap::Player(blow) => self.blow = Some(blow),
            }
        }
        self.struck.extend(model_fault.map(Mishap::Model));
        model_fault
    }

    fn mishaps(&mut self, round: u32) -> Vec<Mishap> {
        if let Some(&(faults, model, blow)) = SCHEDULE.get(round as usize - 1) {
            let site = faults.iter().copied().map(Mishap::Site);
            return site.chain([Mishap::Model(model)]).chain(blow.map(Mishap::Player)).collect();
        }
        if self.pack.is_empty() {
            self.pack.extend(every_mishap());
            self.dice.shuffle(&mut self.pack);
        }
        Vec::from_iter(self.pack.pop_if(|_| self.dice.bool()))
    }

    pub fn unfired(&self) -> Vec<Mishap> {
        let unfired = |mishap: &Mishap| match mishap {
            Mishap::Site(fault) => self.faults.fired(*fault) == 0,
            _ => !self.struck.contains(mishap),
        };
        every_mishap().filter(unfired).collect()
    }
}
