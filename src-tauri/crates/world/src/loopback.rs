//! Whether a game or a model is on this computer, which decides what counts as free.

use url::{Host, Url};

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.to_canonical().is_loopback(),
        None => false,
    }
}

#[cfg(test)]
#[test]
fn only_this_computer_is_loopback() {
    let is = |host: &str| is_loopback(&format!("http://{host}:80/").parse().unwrap());
    assert_eq!(["LOCALHOST", "127.0.0.2", "[::1]", "[::ffff:127.0.0.1]"].map(is), [true; 4]);
    assert_eq!(["localhost.example", "127.0.0.1.example", "192.168.0.2", "[::]"].map(is), [false; 4]);
}
