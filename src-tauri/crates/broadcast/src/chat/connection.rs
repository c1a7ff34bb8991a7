//! An anonymous connection to Twitch's chat, which can only read.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use async_trait::async_trait;
use runner::{Result, Trouble};
use rustls_platform_verifier::ConfigVerifierExt;
use tokio::{net::TcpStream, sync::mpsc::UnboundedReceiver};
use tokio_rustls::{TlsConnector, client::TlsStream, rustls};
use tokio_util::either::Either;
use twitch_irc::{
    ClientConfig, TwitchIRCClient,
    login::StaticLoginCredentials,
    message::ServerMessage,
    transport::tcp::{MakeConnection, TCPTransport, TCPTransportConnectError},
    validate::validate_login,
};

const HOST: &str = "irc.chat.twitch.tv";
const PORT: u16 = 6697;
const STAND_IN: &str = "REGENT_TWITCH_SERVER";

pub type Client = TwitchIRCClient<TCPTransport<Twitch>, StaticLoginCredentials>;

/// From `Name`, `#name`, `@name` or the channel's address.
pub fn channel_name(typed: &str) -> Result<String> {
    let lower = typed.trim().to_lowercase();
    let path = lower.split_once("twitch.tv/").and_then(|(_, path)| path.split(['/', '?']).next());
    let name = path.unwrap_or(&lower).trim_start_matches(['#', '@']);
    let advice = "Give the name from its address: up to 25 letters, digits and underscores.";
    validate_login(name).map_err(|_| Trouble::input(format!("“{typed}” is not a Twitch channel. {advice}")))?;
    Ok(name.into())
}

pub fn join(name: &str) -> Result<(UnboundedReceiver<ServerMessage>, Client)> {
    stand_in().map_err(Trouble::input)?;
    let (messages, client) =
        Client::new(ClientConfig { new_connection_every: Duration::from_secs(5), ..<_>::default() });
    client.join(name.into()).map_err(Trouble::input)?;
    Ok((messages, client))
}

/// A plain IRC server on this machine, to rehearse with.
fn stand_in() -> io::Result<Option<SocketAddr>> {
    let read = |text: std::ffi::OsString| {
        let address = text.to_str().and_then(|text| text.parse::<SocketAddr>().ok());
        let wrong = || io::Error::other(format!("{STAND_IN} must be a loopback address such as 127.0.0.1:6667."));
        address.filter(|address| address.ip().is_loopback()).ok_or_else(wrong)
    };
    std::env::var_os(STAND_IN).map(read).transpose()
}

/// The library's own connector has a fixed address, and panics on a machine without root certificates.
pub struct Twitch;

#[async_trait]
impl MakeConnection for Twitch {
    type Socket = Either<TlsStream<TcpStream>, TcpStream>;

    async fn new_socket() -> Result<Self::Socket, TCPTransportConnectError> {
        if let Some(address) = stand_in()? {
            return Ok(Either::Right(TcpStream::connect(address).await?));
        }
        let tls =
            TlsConnector::from(Arc::new(rustls::ClientConfig::with_platform_verifier().map_err(io::Error::other)?));
        let socket = TcpStream::connect((HOST, PORT)).await?;
        Ok(Either::Left(tls.connect(HOST.try_into().map_err(io::Error::other)?, socket).await?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_channel_is_read_from_what_people_paste() {
        for typed in ["Some_One", " #some_one", "@some_one", "https://www.twitch.tv/Some_One/about?x=1"] {
            assert_eq!(channel_name(typed).unwrap(), "some_one");
        }
        for typed in ["", "two words", "a\r\nJOIN #b", "a,#b"] {
            assert!(channel_name(typed).is_err(), "{typed}");
        }
    }

    /// It panics if the workspace's features ever leave rustls with no cryptography, or a choice of two.
    #[test]
    fn tls_has_one_provider() {
        assert!(rustls::ClientConfig::with_platform_verifier().is_ok());
    }
}
