//! The command line, run as a user runs it, against the practice game in real Chromium and models on loopback.

mod audience;
mod autopilot;
mod bad_input;
mod captures;
mod chaos;
mod diplomacy;
mod faults;
mod gateway;
mod honesty;
mod importing;
mod judging;
mod keys;
mod last_word;
mod night;
mod open_historia;
mod playing;
mod presets;
mod rig;
mod spending;
mod text;
mod thinking;
