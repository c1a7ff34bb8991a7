//! The addresses that this person chose on this computer. One that only a campaign's file names is not among them.

use std::path::PathBuf;

use brain::model;
use war_room::{Campaign, Digest, GameChoice, ModelChoice, Settings};

use crate::{Home, Result, seat};

/// Each is a small file in the data folder, so that processes share them without a lock.
pub(crate) enum Mark<'a> {
    /// A provider and its address, as `account` gives them.
    Model(&'a str),
    /// The person named this account on the command line, which is where `REGENT_API_KEY` is set for it.
    GeneralKeyWelcome(&'a str),
    /// The account that this value of `REGENT_API_KEY` first went to.
    GeneralKeyHome(&'a str),
    Site(&'a str),
}

/// Trust and keys are filed under a provider and an address, so that changing either never sends a key somewhere new.
pub(crate) fn account(choice: &ModelChoice) -> Option<String> {
    Some(format!("{} {}", choice.provider, model::origin(choice)?))
}

impl Home {
    /// Lets keys from the environment go to this model's address.
    pub fn trust(&self, choice: &ModelChoice) -> Result<()> {
        account(choice).map_or(Ok(()), |account| self.mark(Mark::Model(&account), &account))
    }

    /// Like `trust`, and `REGENT_API_KEY` may go there whatever it was used for before.
    pub fn trust_with_general_key(&self, choice: &ModelChoice) -> Result<()> {
        self.trust(choice)?;
        account(choice).map_or(Ok(()), |account| self.mark(Mark::GeneralKeyWelcome(&account), &account))
    }

    /// For a campaign that the person has just made.
    pub fn trust_campaign(&self, campaign: &Campaign) -> Result<()> {
        self.trust_site(&campaign.game)?;
        campaign.settings.models().try_for_each(|choice| self.trust(choice))
    }

    pub(crate) fn trust_site(&self, game: &GameChoice) -> Result<()> {
        game.site.iter().try_for_each(|site| self.mark(Mark::Site(site), site))
    }

    /// Trusts an address from a form, unless the form may only have been showing what one of these files holds.
    pub(crate) fn trust_if_typed<'a>(
        &self,
        choice: &ModelChoice,
        saved: impl IntoIterator<Item = &'a Settings>,
    ) -> Result<()> {
        let mut saved = saved.into_iter().flat_map(Settings::models);
        let arrived = saved.any(|it| model::origin(it) == model::origin(choice) && !self.trusts(it));
        if arrived || self.trusts(choice) { Ok(()) } else { self.trust(choice) }
    }

    /// For a model in one of the app's forms, before it is contacted.
    pub fn trust_form(&self, choice: &ModelChoice) -> Result<()> {
        self.trust_if_typed(choice, &self.all_settings())
    }

    pub(crate) fn trusts(&self, choice: &ModelChoice) -> bool {
        let providers_own = model::origin(choice) == model::origin(&ModelChoice { base_url: None, ..choice.clone() });
        providers_own || account(choice).is_some_and(|account| self.marked(Mark::Model(&account)).is_some())
    }

    /// Takes from an imported campaign what its sender must not choose for this person.
    pub(crate) fn disown(&self, campaign: &mut Campaign) {
        campaign.settings.limits = Default::default();
        campaign.game.site.take_if(|site| self.marked(Mark::Site(site)).is_none());
        for choice in campaign.settings.models_mut() {
            let trusted = self.trusts(choice);
            choice.base_url.take_if(|url| !trusted && !seat::on_loopback(url));
        }
    }

    /// Of the app's campaigns.
    pub(crate) fn all_settings(&self) -> Vec<Settings> {
        self.campaigns().into_iter().flatten().filter_map(|listing| Some(listing.campaign?.settings)).collect()
    }

    pub(crate) fn mark(&self, mark: Mark<'_>, note: &str) -> Result<()> {
        self.folder("trusted")?;
        Ok(war_room::write_atomically(&self.mark_path(mark), note.as_bytes())?)
    }

    /// The mark's note.
    pub(crate) fn marked(&self, mark: Mark<'_>) -> Option<String> {
        std::fs::read_to_string(self.mark_path(mark)).ok()
    }

    fn mark_path(&self, mark: Mark<'_>) -> PathBuf {
        let (kind, subject, digits) = match mark {
            Mark::Model(account) => ("model", account, 32),
            Mark::GeneralKeyWelcome(account) => ("key-welcome", account, 32),
            // Enough to tell a person's keys apart, and too little to find one from.
            Mark::GeneralKeyHome(key) => ("key-home", key, 6),
            Mark::Site(site) => ("site", site, 32),
        };
        self.root().join("trusted").join(format!("{kind}-{}", &Digest::of(subject).to_string()[..digits]))
    }
}
