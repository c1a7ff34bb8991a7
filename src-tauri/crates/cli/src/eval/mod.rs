//! `eval`: scoring a model on reading, judging and play. The cases are in `cli/eval`, and are model-labelled.

mod cases;
mod play;

use runner::{
    Home, Remedy, Result, Trouble,
    war_room::{
        Provider, Settings,
        journal::{Call, Spend},
    },
};

use crate::{
    args::{Eval, Part},
    terminal::say,
};

/// What some calls took.
fn took<'a>(calls: impl Iterator<Item = &'a Call> + Clone) -> String {
    let (spend, seconds) =
        (Spend::of_calls(calls.clone()), calls.map(|it| f64::from(it.milliseconds) / 1e3).sum::<f64>());
    format!(
        "{} tokens in, {} out, {seconds:.0} s, ${:.2}",
        spend.input_tokens,
        spend.output_tokens,
        spend.dollars.abs()
    )
}

pub async fn run(home: &Home, Eval { only, turns, settings }: Eval) -> Result<()> {
    let settings = settings.over(Settings::default());
    if settings.model.provider == Provider::BuiltIn {
        return Err(Trouble::input("Name the model to score with --provider, and --model or --base-url as it needs."));
    }
    home.trust_with_general_key(&settings.model)?;
    settings.models().try_for_each(|choice| home.trust(choice))?;
    let mind = home.mind(&settings, &settings.model).await?;
    let wanted = |part| only.is_empty() || only.contains(&part);
    for set in cases::SETS.iter().filter(|set| wanted(set.part) && !(set.held_out && only.contains(&Part::Tuning))) {
        say(&set.score(&mind, &settings).await?);
    }
    if wanted(Part::Play) && !play::plays(home, &settings, turns).await? {
        return Err(Trouble::new(
            Remedy::FixInput,
            "This model does not play: it paused, crossed a red line or reached no goal.",
        ));
    }
    Ok(())
}
