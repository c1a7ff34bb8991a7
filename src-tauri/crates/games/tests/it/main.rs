mod creating;
mod diplomacy;
mod faults;
mod playing;
mod prompts;
mod sitting;
mod states;
mod teaching;
