//! One CDP connection with flat sessions. When Chrome or a target dies, every call to it fails at once.

use std::{
    collections::{HashMap, HashSet},
    io::{BufRead, BufReader, PipeReader, PipeWriter, Write},
    sync::{Arc, Mutex, MutexGuard, mpsc as blocking},
    thread,
    time::Duration,
};

use chromiumoxide::{
    Command, MethodType,
    cdp::browser_protocol::{
        inspector::EventTargetCrashed,
        target::{EventAttachedToTarget, EventDetachedFromTarget},
    },
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use tokio::sync::{mpsc, oneshot};

use crate::{Error, Result, clock};

pub(crate) const DEADLINE: Duration = Duration::from_secs(30);

pub(crate) type Session = Arc<str>;
type Answer = oneshot::Sender<Result<Box<RawValue>>>;

#[derive(Clone)]
pub(crate) struct Connection(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// `None` once the connection is closed.
    outbox: Option<blocking::Sender<Vec<u8>>>,
    last_id: u64,
    pending: HashMap<u64, (Option<Session>, Answer)>,
    sessions: HashSet<Session>,
    listeners: Vec<Listener>,
}

struct Listener {
    /// The listener ends with this session, though it hears the events of all.
    owner: Session,
    methods: &'static [&'static str],
    events: mpsc::UnboundedSender<Event>,
}

#[derive(Clone)]
pub(crate) struct Event {
    pub method: &'static str,
    pub session: Option<Session>,
    params: Arc<RawValue>,
}

impl Event {
    pub fn typed<E: MethodType + DeserializeOwned>(&self) -> Option<E> {
        (self.method == E::method_id()).then(|| self.read()).flatten()
    }

    /// For large events, of which we read a few fields: the whole type stops parsing whenever Chrome changes it.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.params.get()).ok()
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outgoing<'a, C> {
    id: u64,
    method: &'a str,
    params: &'a C,
    #[serde(skip_serializing_if = "Option::is_none")]
    session_id: Option<&'a Session>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Incoming<'a> {
    id: Option<u64>,
    method: Option<&'a str>,
    session_id: Option<Session>,
    #[serde(borrow, alias = "result")]
    params: Option<&'a RawValue>,
    error: Option<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    message: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Attachment {
    session_id: Session,
}

impl Connection {
    pub fn over(answers: PipeReader, mut commands: PipeWriter) -> Self {
        let (outbox, queue) = blocking::channel::<Vec<u8>>();
        let connection = Self(Arc::new(Mutex::new(State { outbox: Some(outbox), ..State::default() })));
        thread::spawn(move || queue.iter().try_for_each(|message| commands.write_all(&message)));
        let reader = connection.clone();
        thread::spawn(move || {
            for message in BufReader::with_capacity(1 << 16, answers).split(0).map_while(Result::ok) {
                match serde_json::from_slice(&message) {
                    Ok(message) => reader.state().receive(message),
                    Err(cause) => tracing::debug!(%cause, "unreadable message from Chrome"),
                }
            }
            reader.close();
        });
        connection
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub fn close(&self) {
        *self.state() = State::default();
    }

    /// Sends at once, so that commands reach Chrome in the order of the calls, whenever they are awaited.
    pub fn send<C: Command>(
        &self,
        session: Option<&Session>,
        command: C,
    ) -> impl Future<Output = Result<C::Response>> + use<C> {
        self.send_for(session, command, DEADLINE)
    }

    /// As `send`, with a deadline of the caller's, reading only the part of the answer that `T` names.
    pub fn send_for<C: Command, T: DeserializeOwned>(
        &self,
        session: Option<&Session>,
        command: C,
        deadline: Duration,
    ) -> impl Future<Output = Result<T>> + use<C, T> {
        let answer = self.state().post(session, &command);
        async move {
            let answer = clock::timeout(deadline, answer).await.ok_or(Error::Frozen)?;
            let answer = answer.map_err(|_| Error::Lost)??;
            serde_json::from_str(answer.get()).map_err(|cause| Error::Refused(cause.to_string()))
        }
    }

    /// Sends a command whose answer does not matter.
    pub fn tell(&self, session: Option<&Session>, command: impl Command) {
        self.state().post(session, &command);
    }

    pub fn listen(&self, owner: &Session, methods: &'static [&'static str]) -> mpsc::UnboundedReceiver<Event> {
        let (events, receiver) = mpsc::unbounded_channel();
        let mut state = self.state();
        state.listeners.retain(|listener| !listener.events.is_closed());
        if state.sessions.contains(owner) {
            state.listeners.push(Listener { owner: owner.clone(), methods, events });
        }
        receiver
    }
}

impl State {
    fn post(&mut self, session: Option<&Session>, command: &impl Command) -> oneshot::Receiver<Result<Box<RawValue>>> {
        let (answer, answered) = oneshot::channel();
        self.last_id += 1;
        let message =
            Outgoing { id: self.last_id, method: &command.identifier(), params: command, session_id: session };
        let mut message = serde_json::to_vec(&message).expect("commands are plain data");
        message.push(0);
        let alive = session.is_none_or(|session| self.sessions.contains(session));
        if alive && self.outbox.as_ref().is_some_and(|outbox| outbox.send(message).is_ok()) {
            self.pending.insert(self.last_id, (session.cloned(), answer));
        }
        answered
    }

    fn receive(&mut self, message: Incoming) {
        let Incoming { id, method, session_id: session, params, error } = message;
        let params = params.unwrap_or(RawValue::NULL);
        if let Some((_, answer)) = id.and_then(|id| self.pending.remove(&id)) {
            answer.send(error.map_or_else(|| Ok(params.to_owned()), |error| Err(Error::Refused(error.message)))).ok();
        }
        let Some(method) = method else { return };
        let subject = || serde_json::from_str(params.get()).ok().map(|attachment: Attachment| attachment.session_id);
        match method {
            EventAttachedToTarget::IDENTIFIER => self.sessions.extend(subject()),
            EventDetachedFromTarget::IDENTIFIER => self.bury(subject()),
            EventTargetCrashed::IDENTIFIER => self.bury(session.clone()),
            _ => {}
        }
        for listener in &self.listeners {
            if let Some(method) = listener.methods.iter().find(|wanted| **wanted == method) {
                listener.events.send(Event { method, session: session.clone(), params: params.to_owned().into() }).ok();
            }
        }
    }

    fn bury(&mut self, session: Option<Session>) {
        let Some(session) = session else { return };
        self.sessions.remove(&session);
        self.pending.retain(|_, (target, _)| target.as_ref() != Some(&session));
        self.listeners.retain(|listener| listener.owner != session);
    }
}
