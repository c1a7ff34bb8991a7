//! The real window, driven through WebKitWebDriver under Xvfb, playing the practice game in real Chromium.

#![cfg(target_os = "linux")]

mod archives;
mod last_word;
mod models;
mod playing;
mod real_game;
mod rig;
mod screens;
mod truth;
mod window;
