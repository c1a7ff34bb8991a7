//! Every provider's requests and failures, against mocks on loopback.

mod answers;
mod billing;
mod dialects;
mod failures;
mod listing;
mod local;
mod mock;
mod prices;
mod requests;
mod samples;
mod sdk;
mod setup;
