//! `spending.jsonl` in the data folder: every request to a model and every turn, from all campaigns and processes.
//!
//! Each line carries the day's totals so far, so only the end of the file is ever read.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use jiff::{Timestamp, ZonedDateTime, civil::Date};
use serde::{Deserialize, Serialize};
use war_room::{Digest, Usage, journal::Spend};

use crate::{Home, Result};

const BYTES_READ: u64 = 64 << 10;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Totals {
    dollars: f64,
    input_tokens: u64,
    output_tokens: u64,
    estimates: u32,
    /// By campaign.
    turns: BTreeMap<String, u32>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    /// At its estimate, which stands unless an answer follows.
    Request(Usage),
    Answer(Option<Usage>),
    Turn,
    ClockSetBack,
}

#[derive(Serialize, Deserialize)]
struct Line {
    at: Timestamp,
    day: Date,
    event: Event,
    totals: Totals,
}

fn campaign_key(dir: &Path) -> String {
    Digest::of(dir.canonicalize().as_deref().unwrap_or(dir).as_os_str().as_encoded_bytes()).to_string()
}

impl Totals {
    pub fn spend(&self) -> Spend {
        let Self { dollars, input_tokens, output_tokens, estimates, .. } = *self;
        Spend { input_tokens, output_tokens, dollars, unpriced_calls: estimates }
    }

    pub fn turns(&self, campaign: &Path) -> u32 {
        self.turns.get(&campaign_key(campaign)).copied().unwrap_or_default()
    }

    /// `sign` is 1 to count it, or -1 to take it back.
    fn count(&mut self, usage: &Usage, sign: i8) {
        // Rounded, so that taking an estimate back leaves no dust.
        let dollars = self.dollars + f64::from(sign) * usage.dollars.unwrap_or_default();
        self.dollars = (dollars.max(0.0) * 1e9).round() / 1e9;
        let signed = |tokens: u32| i64::from(sign) * i64::from(tokens);
        self.input_tokens = self.input_tokens.saturating_add_signed(signed(usage.input_tokens));
        self.output_tokens = self.output_tokens.saturating_add_signed(signed(usage.output_tokens));
        self.estimates = self.estimates.saturating_add_signed(i32::from(sign) * i32::from(usage.estimated));
    }
}

/// The log as it stands on one day.
pub(crate) struct Spending {
    path: PathBuf,
    today: Date,
}

impl Home {
    pub(crate) fn spending(&self) -> Result<Spending> {
        Ok(Spending { path: self.folder("")?.join("spending.jsonl"), today: ZonedDateTime::now().date() })
    }
}

impl Spending {
    pub fn totals(&self) -> Result<Totals> {
        self.update(|_| None)
    }

    /// Counts a request, unless `refusal` has something to say about the totals so far.
    pub fn request<E>(&self, estimate: &Usage, refusal: impl FnOnce(&Totals) -> Option<E>) -> Result<Option<E>> {
        let mut refused = None;
        self.update(|totals| {
            refused = refusal(totals);
            refused.is_none().then(|| {
                totals.count(estimate, 1);
                Event::Request(estimate.clone())
            })
        })?;
        Ok(refused)
    }

    pub fn answer(&self, estimate: &Usage, billed: Option<&Usage>) -> Result<Totals> {
        self.update(|totals| {
            totals.count(estimate, -1);
            billed.into_iter().for_each(|billed| totals.count(billed, 1));
            Some(Event::Answer(billed.cloned()))
        })
    }

    pub fn turn(&self, campaign: &Path) -> Result<Totals> {
        self.update(|totals| {
            *totals.turns.entry(campaign_key(campaign)).or_default() += 1;
            Some(Event::Turn)
        })
    }

    fn update(&self, change: impl FnOnce(&mut Totals) -> Option<Event>) -> Result<Totals> {
        let update = || {
            let mut file = File::options().create(true).read(true).append(true).open(&self.path)?;
            file.lock()?;
            let mut end = Vec::new();
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES_READ)))?;
            file.read_to_end(&mut end)?;
            let (mut totals, set_back) = self.so_far(&end);
            if let Some(event) = change(&mut totals).or(set_back) {
                let line = Line { at: Timestamp::now(), day: self.today, event, totals: totals.clone() };
                let mend = if end.last().is_some_and(|byte| *byte != b'\n') { "\n" } else { "" };
                file.write_all(format!("{mend}{}\n", serde_json::to_string(&line)?).as_bytes())?;
            }
            io::Result::Ok(totals)
        };
        Ok(update().map_err(|source| war_room::Error::Write { path: self.path.clone(), source })?)
    }

    /// Only a midnight starts a new count. When the clock has gone back, the count comes along and becomes today's.
    fn so_far(&self, end: &[u8]) -> (Totals, Option<Event>) {
        let lines = end.rsplit(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Line>(line).ok());
        let mut lines = lines.peekable();
        let ahead = lines.next_if(|last| last.day > self.today);
        let mut totals = lines.find(|line| line.day == self.today).map(|line| line.totals).unwrap_or_default();
        let Some(Line { totals: mut carried, .. }) = ahead else { return (totals, None) };
        if totals.dollars > carried.dollars {
            std::mem::swap(&mut totals, &mut carried);
        }
        for (campaign, turns) in totals.turns {
            let most = carried.turns.entry(campaign).or_default();
            *most = turns.max(*most);
        }
        (carried, Some(Event::ClockSetBack))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(scratch: &Path, day: i64) -> Spending {
        let today = Date::constant(2030, 6, 1) + jiff::Span::new().days(day);
        Spending { path: scratch.join("spending.jsonl"), today }
    }

    fn spend(log: &Spending, dollars: f64) {
        log.request(&Usage { dollars: Some(dollars), ..Usage::default() }, |_| None::<()>).unwrap();
        log.turn(Path::new("d")).unwrap();
    }

    fn count(log: &Spending) -> (f64, u32) {
        log.totals().map(|totals| (totals.dollars, totals.turns(Path::new("d")))).unwrap()
    }

    #[test]
    fn a_clock_that_was_a_month_ahead_costs_no_more_than_the_rest_of_the_day() {
        let scratch = tempfile::tempdir().unwrap();
        spend(&on(scratch.path(), 30), 2.0);
        assert_eq!([0, 1].map(|day| count(&on(scratch.path(), day))), [(2.0, 1), (0.0, 0)]);
    }

    #[test]
    fn no_change_of_the_clock_takes_from_todays_count() {
        for wrong in [-3, 30] {
            let scratch = tempfile::tempdir().unwrap();
            spend(&on(scratch.path(), 0), 2.0);
            assert!(wrong > 0 || count(&on(scratch.path(), wrong)) == (2.0, 1));
            spend(&on(scratch.path(), wrong), 0.0);
            assert_eq!([0, 1].map(|day| count(&on(scratch.path(), day)).0), [2.0, 0.0], "{wrong}");
        }
    }

    #[test]
    fn writers_lose_nothing_to_each_other_or_to_a_torn_line() {
        let scratch = tempfile::tempdir().unwrap();
        let log = on(scratch.path(), 0);
        std::fs::write(&log.path, r#"{"at":"20"#).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..50).for_each(|_| spend(&log, 0.01)));
            }
        });
        assert_eq!(count(&log), (2.0, 200));
    }
}
