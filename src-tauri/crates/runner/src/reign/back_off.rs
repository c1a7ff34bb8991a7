//! How long to wait before trying a turn again.

use super::Until;
use crate::Remedy;

/// Someone is probably waiting for a run of this many turns.
const FEW_TURNS: u32 = 3;
/// Seconds before each further try.
const ATTENDED: &[u32] = &[0, 1, 4];
/// In a campaign that has never jumped, what looks like an outage is as likely a wrong address.
const UNPROVEN: &[u32] = &[0, 5, 30];
const UNATTENDED: &[u32] = &[0, 5, 30, 120, 300, 600, 900];

/// `None` when it is time to pause. `failures` counts those since the last turn that was played.
pub(super) fn seconds(remedy: &Remedy, until: Until, has_jumped: bool, failures: usize) -> Option<u32> {
    let short = matches!(until, Until::Turns(..=FEW_TURNS));
    let waits = match remedy {
        Remedy::Retry if short => ATTENDED,
        // The model has been asked again already.
        Remedy::RetryModel if short => return None,
        Remedy::Retry | Remedy::RetryModel if has_jumped => UNATTENDED,
        Remedy::Retry | Remedy::RetryModel => UNPROVEN,
        _ => return None,
    };
    waits.get(failures).copied()
}

#[cfg(test)]
#[test]
fn a_run_of_more_than_a_few_turns_rides_out_half_an_hour() {
    let patience = |remedy: &Remedy, until, has_jumped| -> u32 {
        (0..).map_while(|failures| seconds(remedy, until, has_jumped, failures)).sum()
    };
    for remedy in [Remedy::Retry, Remedy::RetryModel] {
        for until in [Until::Turns(4), Until::Stopped, Until::ObjectivesMet] {
            assert_eq!([true, false].map(|has_jumped| patience(&remedy, until, has_jumped)), [1955, 35]);
        }
        assert!(patience(&remedy, Until::Turns(3), true) <= 5);
    }
    for remedy in [Remedy::ModelSettings, Remedy::Limits] {
        assert_eq!(seconds(&remedy, Until::Stopped, true, 0), None);
    }
}
