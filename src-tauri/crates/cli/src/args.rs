//! The command line's names, which are public.

use std::{path::PathBuf, str::FromStr};

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use runner::{
    war_room::{Advisor, BriefingStyle, GameChoice, GameKind, ModelChoice, Occasion, Provider, Settings},
    world::Date,
};
use strum::VariantNames;

/// Regent plays Pax Historia for you. This is the same player without a window.
///
/// Exit status: 0 done, 1 error, 2 usage, 3 paused for a person.
#[derive(Parser)]
#[command(name = "regent-cli", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Consent to automating the real game, whose terms are reported to forbid it without written permission
    #[arg(long, global = true)]
    pub accept_terms: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a campaign's folder. The first `play` creates or opens the game
    New {
        dir: PathBuf,
        #[command(flatten)]
        options: Founding,
    },
    /// Turn a Pax-Automata war room into a campaign
    Import {
        folder: PathBuf,
        dir: PathBuf,
        #[command(flatten)]
        options: Founding,
    },
    /// Change a campaign's settings, or its game until it has been played
    Set {
        dir: PathBuf,
        #[command(flatten)]
        game: Game,
        #[command(flatten)]
        settings: Tuning,
    },
    /// Let your keys go to the model addresses in a campaign that was made elsewhere
    Trust { dir: PathBuf },
    /// Play until stopped, or until a goal is reached
    Play(Play),
    /// Print the Brain's proposal for the saved state, and change nothing
    Think {
        dir: PathBuf,
        /// Print the whole prompt instead, and call no model
        #[arg(long)]
        print_briefing: bool,
    },
    /// Show how the constitution and the directives are read, asking the model about any new sentence
    Read { dir: PathBuf },
    /// Score a model on reading, judging and play
    Eval(Eval),
    /// Add a directive, also while another process plays the campaign
    Direct {
        dir: PathBuf,
        /// Without it, the directives are listed
        text: Option<String>,
        /// Withdraw the directive with this number
        #[arg(long, value_name = "NUMBER")]
        withdraw: Option<u32>,
    },
    /// Decide every recorded turn again, and report differences
    Replay { dir: PathBuf },
    /// Write the campaign's history as one web page
    Chronicle {
        dir: PathBuf,
        #[arg(value_name = "FILE.html")]
        file: PathBuf,
    },
    /// Check the browser, the sign-in, the model and each control, for free
    Doctor {
        dir: PathBuf,
        /// Also send one question and one order
        #[arg(long = "try")]
        trial: bool,
        /// Hide the browser
        #[arg(long)]
        headless: bool,
        /// Learn a control by your click in Chrome, then check again
        #[arg(long, value_name = "CONTROL", conflicts_with = "headless")]
        teach: Option<String>,
        /// Save a bug report, with no key, cookie or account id
        #[arg(long, value_name = "ZIP")]
        report: Option<PathBuf>,
    },
    /// Open Regent's Chrome for you to sign in to the game
    SignIn {
        #[arg(long, value_parser = words::<GameKind>(), default_value = "pax-historia")]
        game: GameKind,
        /// Another origin for the game
        #[arg(long, value_name = "URL")]
        site: Option<String>,
    },
}

#[derive(Args)]
pub struct Eval {
    /// Only these parts. With `tuning`, the held-out cases are left out
    #[arg(long, value_delimiter = ',', value_parser = words::<Part>(), value_name = "PARTS")]
    pub only: Vec<Part>,
    /// The most turns in each game
    #[arg(long, value_name = "N", default_value_t = 8)]
    pub turns: u32,
    #[command(flatten)]
    pub settings: Tuning,
}

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Read,
    Judge,
    RedLines,
    Play,
    Tuning,
}

#[derive(Args)]
pub struct Play {
    pub dir: PathBuf,
    /// This many more jumps, whatever the daily turn limit
    #[arg(long, value_name = "N", group = "goal")]
    pub turns: Option<u32>,
    /// Until the game reaches this date, such as 1939-09-01
    #[arg(long, value_name = "DATE", group = "goal")]
    pub until: Option<Date>,
    /// Until every objective is met
    #[arg(long, group = "goal")]
    pub until_objectives: bool,
    /// Hide the browser
    #[arg(long)]
    pub headless: bool,
    #[command(flatten)]
    pub audience: Audience,
}

#[derive(Args)]
#[command(next_help_heading = "Streaming")]
pub struct Audience {
    /// Serve a page for an OBS browser source on 127.0.0.1 [default port: 7343]
    #[arg(long, value_name = "PORT")]
    pub overlay: Option<Option<u16>>,
    /// Take !suggest and !vote from this channel's chat. You rule on each suggestion by typing here
    #[arg(long, value_name = "CHANNEL")]
    pub twitch: Option<String>,
    /// Show suggestions unreviewed, and enact the leader during each jump
    #[arg(long, requires = "twitch")]
    pub top_vote_wins: bool,
    /// The least time that a vote stays open
    #[arg(long, value_name = "SECONDS", requires = "top_vote_wins", default_value_t = broadcast::VOTE_SECONDS)]
    pub vote_seconds: u32,
}

#[derive(Args)]
pub struct Founding {
    #[command(flatten)]
    pub game: Game,
    /// conquest (the default), survival, economic-power, diplomacy, or a file
    #[arg(long, value_name = "NAME|FILE")]
    pub constitution: Option<String>,
    #[command(flatten)]
    pub settings: Tuning,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Game")]
pub struct Game {
    /// The practice game by default, or Pax Historia with --url or --site
    #[arg(long, value_parser = words::<GameKind>())]
    pub game: Option<GameKind>,
    #[arg(long, value_name = "NAME")]
    pub scenario: Option<String>,
    #[arg(long, value_name = "NAME")]
    pub nation: Option<String>,
    /// Play a game that already exists
    #[arg(long, value_name = "GAME_URL", conflicts_with_all = ["scenario", "nation"])]
    pub url: Option<String>,
    /// Another origin for the game
    #[arg(long, value_name = "URL")]
    pub site: Option<String>,
    /// For a new game [default: Normal]
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
    /// The game's own AI quality, for a new game [default: Light]
    #[arg(long, value_name = "NAME")]
    pub quality: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct Tuning {
    /// Who thinks. Needed for any game but the practice game
    #[arg(long, value_parser = words::<Provider>())]
    pub provider: Option<Provider>,
    #[arg(long, value_name = "ID")]
    pub model: Option<String>,
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// Asked when the model's answer fails its checks twice. "" removes it
    #[arg(long, value_name = "ID")]
    fallback_model: Option<String>,
    /// [default: the model's]
    #[arg(long, value_parser = words::<Provider>(), requires = "fallback_model", value_name = "PROVIDER")]
    fallback_provider: Option<Provider>,
    #[arg(long, value_name = "URL", requires = "fallback_model")]
    pub fallback_base_url: Option<String>,
    /// Reads your words and judges the news, in place of the model. "" removes it
    #[arg(long, value_name = "ID")]
    cheap_model: Option<String>,
    /// [default: the model's]
    #[arg(long, value_parser = words::<Provider>(), requires = "cheap_model", value_name = "PROVIDER")]
    cheap_provider: Option<Provider>,
    #[arg(long, value_name = "URL", requires = "cheap_model")]
    pub cheap_base_url: Option<String>,
    /// lean is for small models, and auto chooses it when the model's window is small [default: auto]
    #[arg(long, value_parser = words::<BriefingStyle>(), value_name = "STYLE")]
    briefing: Option<BriefingStyle>,
    /// Pause the autopilot for these. With none named, for nothing
    #[arg(long, value_delimiter = ',', num_args = 0..=1, value_parser = words::<Occasion>(), value_name = "OCCASIONS")]
    call_me: Option<Vec<Occasion>>,
    /// The language that the Brain writes in [default: the constitution's]
    #[arg(long)]
    language: Option<String>,
    /// The most characters in one request to the model [default: 36000]
    #[arg(long, value_name = "CHARACTERS")]
    briefing_limit: Option<u32>,
    /// [default: "1 week"]
    #[arg(long, value_name = "LENGTH")]
    jump: Option<String>,
    /// When to pay for the advisor [default: every-turn]
    #[arg(long, value_parser = words::<Advisor>())]
    advisor: Option<Advisor>,
    /// Rounds of diplomatic messages in one turn [default: 1]
    #[arg(long, value_name = "N")]
    exchanges: Option<u32>,
    /// Keep each event on screen this long, for viewers [default: 0]
    #[arg(long, value_name = "SECONDS")]
    pace: Option<u32>,
    /// What models may cost in a day, in all your campaigns together [default: 2]
    #[arg(long, value_name = "DOLLARS")]
    dollars_per_day: Option<f64>,
    /// [default in paid play: 100]
    #[arg(long, value_name = "N")]
    turns_per_day: Option<u32>,
    /// Pause when the game's balance is under this [default in paid play: 0.10]
    #[arg(long, value_name = "DOLLARS")]
    balance_floor: Option<f64>,
}

fn words<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|word| word.parse::<T>())
}

impl Game {
    /// These options laid over `old`. The URL is left for the runner to read.
    pub fn over(self, old: GameChoice) -> (GameChoice, Option<String>) {
        let elsewhere = (self.url.is_some() || self.site.is_some()) && old.kind == GameKind::Practice;
        let kind = self.game.unwrap_or(if elsewhere { GameKind::PaxHistoria } else { old.kind });
        let old = if kind == old.kind && self.url.is_none() { old } else { GameChoice::default() };
        let choice = GameChoice {
            kind,
            site: self.site.or(old.site),
            id: old.id.filter(|_| self.scenario.is_none() && self.nation.is_none()),
            scenario: self.scenario.or(old.scenario),
            nation: self.nation.or(old.nation),
            difficulty: self.difficulty.or(old.difficulty),
            quality: self.quality.or(old.quality),
        };
        (choice, self.url)
    }
}

impl Tuning {
    pub fn over(self, mut settings: Settings) -> Settings {
        // A model's id and address mean nothing to another provider.
        let choose = |old: ModelChoice, provider: Option<Provider>, model: Option<String>, base_url: Option<String>| {
            let old = provider
                .filter(|it| *it != old.provider)
                .map_or(old, |provider| ModelChoice { provider, ..Default::default() });
            ModelChoice { provider: old.provider, model: model.or(old.model), base_url: base_url.or(old.base_url) }
        };
        settings.model = choose(settings.model, self.provider, self.model, self.base_url);
        let beside = |old, provider, model: Option<String>, base_url| match model {
            Some(id) if id.trim().is_empty() => None,
            Some(id) => Some(choose(settings.model.clone(), provider, Some(id), base_url)),
            None => old,
        };
        settings.fallback =
            beside(settings.fallback, self.fallback_provider, self.fallback_model, self.fallback_base_url);
        settings.cheap_model = beside(settings.cheap_model, self.cheap_provider, self.cheap_model, self.cheap_base_url);
        settings.briefing = self.briefing.unwrap_or(settings.briefing);
        settings.call_me = self.call_me.unwrap_or(settings.call_me);
        settings.language = self.language.or(settings.language);
        settings.briefing_characters = self.briefing_limit.unwrap_or(settings.briefing_characters);
        settings.jump = self.jump.unwrap_or(settings.jump);
        settings.advisor = self.advisor.unwrap_or(settings.advisor);
        settings.exchanges = self.exchanges.unwrap_or(settings.exchanges);
        settings.seconds_per_event = self.pace.unwrap_or(settings.seconds_per_event);
        let limits = &mut settings.limits;
        limits.dollars_per_day = self.dollars_per_day.or(limits.dollars_per_day);
        limits.turns_per_day = self.turns_per_day.or(limits.turns_per_day);
        limits.balance_floor = self.balance_floor.or(limits.balance_floor);
        settings
    }
}
