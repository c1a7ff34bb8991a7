//! Pax Historia's Classic engine.
#![allow(dead_code)]

pub mod site;
pub mod state {
    pub fn read(text: &str) -> world::World {
        world::World { unparsed: Some(text.into()), ..Default::default() }
    }
    pub fn strip(text: &str) -> String {
        text.into()
    }
}
