mod acting;
mod lifetime;
mod listening;
mod site;
