//! Every command and event that crosses to the page. `ui/src/bindings.ts` is generated from this list.

use specta_typescript::semantic::Configuration;
use tauri_specta::{Builder, ErrorHandlingMode, collect_commands, collect_events};

use crate::{
    commands::{campaigns, desktop, edits, games, models, play, rulings, streaming, views},
    menu, office, quitting,
};

pub fn builder() -> Builder<tauri::Wry> {
    Builder::new()
        .error_handling(ErrorHandlingMode::Throw)
        // No amount that crosses is ever NaN or infinite, so none needs to be typed as nullable.
        .semantic_types(Configuration::empty().enable_lossless_floats())
        .events(collect_events![office::StatusChanged, streaming::OnAirChanged, menu::MenuChoice, quitting::Quitting])
        .commands(collect_commands![
            campaigns::campaigns,
            campaigns::create_campaign,
            campaigns::open_campaign,
            campaigns::export_campaign,
            campaigns::import_campaign,
            campaigns::import_war_room,
            campaigns::reveal_campaign,
            campaigns::trash_campaign,
            desktop::catalogue,
            desktop::preferences,
            desktop::save_preferences,
            desktop::open_link,
            edits::save_document,
            edits::rename,
            edits::save_settings,
            edits::choose_game,
            games::games,
            games::scenarios,
            games::nations,
            games::week_cost,
            games::consent,
            games::sign_in,
            games::pick_open_game,
            games::export_taught,
            games::import_taught,
            games::reset_taught,
            models::key_place,
            models::save_key,
            models::list_models,
            models::test_model,
            models::model_price,
            models::set_model_price,
            models::untrusted_models,
            models::trust_model,
            play::run,
            play::halt,
            play::status,
            play::watch_game,
            play::unwatch_game,
            play::doctor,
            play::bug_report,
            quitting::ready_to_quit,
            rulings::forms,
            rulings::read_first,
            rulings::preview_reading,
            rulings::read_words,
            rulings::correct,
            rulings::rule,
            rulings::save_plan_edits,
            rulings::direct,
            rulings::withdraw,
            rulings::abandon,
            rulings::add_step,
            streaming::on_air,
            streaming::set_overlay,
            streaming::set_chat,
            streaming::set_rule,
            streaming::decide,
            streaming::export_chronicle,
            views::standing,
            views::settings,
            views::ledger,
            views::report,
            views::turns_of_step,
            views::holdings,
            views::figures,
            views::figure_names,
            views::picture,
            views::chats,
            views::map_names,
            views::document,
            views::constitutions,
            views::inspect,
            views::what_if,
            views::stop_what_if,
        ])
        .typ::<runner::Trouble>()
}

#[cfg(test)]
#[test]
fn the_committed_bindings_are_current() {
    let committed = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/src/bindings.ts");
    let fresh = tempfile::NamedTempFile::new().unwrap();
    builder().export(specta_typescript::Typescript::default(), fresh.path()).unwrap();
    // A type's plain name is made to mean the shape that the shell sends, whole, which it also accepts.
    let whole = |line: &str| match line.split_once(" | ") {
        Some((sent, accepted))
            if line.starts_with("export type") && accepted.contains("_Deserialize") && sent.contains("_Serialize") =>
        {
            format!("{sent};\n")
        }
        _ => format!("{line}\n"),
    };
    let fresh: String = std::fs::read_to_string(fresh).unwrap().lines().map(whole).collect();
    if !std::fs::read_to_string(committed).is_ok_and(|committed| committed.lines().eq(fresh.lines())) {
        std::fs::write(committed, fresh).unwrap();
        panic!("ui/src/bindings.ts was stale. It has been rewritten: commit it.");
    }
}
