//! The addresses of games and models: reading them as people type them, and telling how near they are.

use url::{Host, Url};

/// With no scheme given, it is `http` on a private network and `https` elsewhere.
pub fn read(typed: &str) -> Option<Url> {
    let typed = typed.trim();
    let has_scheme = typed.split('?').next().is_some_and(|start| start.contains("://"));
    let mut url = if has_scheme { Url::parse(typed) } else { Url::parse(&format!("http://{typed}")) }.ok()?;
    // Servers announce that they listen on 0.0.0.0, and people copy that.
    if url.host_str() == Some("0.0.0.0") {
        url.set_host(Some("127.0.0.1")).ok()?;
    }
    if !has_scheme && !is_private(&url) {
        url.set_scheme("https").ok()?;
    }
    matches!(url.scheme(), "http" | "https").then_some(url)
}

/// On this computer, which decides what counts as free.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.to_canonical().is_loopback(),
        None => false,
    }
}

/// On this computer or the user's own network, where servers seldom have a certificate.
pub fn is_private(url: &Url) -> bool {
    const HOME_DOMAINS: [&str; 5] = [".localhost", ".local", ".lan", ".internal", ".home.arpa"];
    is_loopback(url)
        || match url.host() {
            Some(Host::Domain(name)) => !name.contains('.') || HOME_DOMAINS.iter().any(|end| name.ends_with(end)),
            // 100.64.0.0/10 is where VPNs such as Tailscale put a person's machines.
            Some(Host::Ipv4(ip)) => ip.is_private() || matches!(ip.octets(), [100, 64..128, ..]),
            Some(Host::Ipv6(ip)) => ip.is_unique_local(),
            None => false,
        }
}

#[cfg(test)]
#[test]
fn a_missing_scheme_is_plain_only_on_a_private_network() {
    let typed = [" 192.168.1.5:3000 ", "0.0.0.0:81", "example.com/?next=http://x", "http://example.com"];
    let meant = [
        "http://192.168.1.5:3000/",
        "http://127.0.0.1:81/",
        "https://example.com/?next=http://x",
        "http://example.com/",
    ];
    assert_eq!(typed.map(|typed| read(typed).unwrap().to_string()), meant);
    assert_eq!(["", "two words", "file:///saves"].map(read), [None, None, None]);
}

#[cfg(test)]
#[test]
fn only_this_computer_is_loopback() {
    let is = |host: &str| is_loopback(&format!("http://{host}:80/").parse().unwrap());
    assert_eq!(["LOCALHOST", "127.0.0.2", "[::1]", "[::ffff:127.0.0.1]"].map(is), [true; 4]);
    assert_eq!(["localhost.example", "127.0.0.1.example", "192.168.0.2", "[::]"].map(is), [false; 4]);
}
