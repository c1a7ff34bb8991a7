//! Chrome as a child process, spoken to over two pipes. It exits when they close, however Regent ends.

use std::{
    io::{self, BufRead, BufReader, PipeReader, PipeWriter},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use crate::clock::Instant;
use crate::profile::Profile;

/// Time for Chrome to write out its profile, which holds the person's sign-in.
const FAREWELL: Duration = Duration::from_secs(10);

pub(crate) struct Process {
    child: Child,
    last_complaint: Arc<Mutex<String>>,
    _profile: Profile,
}

impl Process {
    pub fn spawn(mut command: Command, profile: Profile) -> io::Result<(Self, PipeReader, PipeWriter)> {
        let (its_input, commands) = io::pipe()?;
        let (answers, its_output) = io::pipe()?;
        command.arg("--remote-debugging-pipe").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = spawn_on(command, its_input, its_output)?;

        let last_complaint = Arc::<Mutex<String>>::default();
        if let Some(stderr) = child.stderr.take() {
            let last = last_complaint.clone();
            thread::spawn(move || {
                for line in BufReader::new(stderr).split(b'\n').map_while(Result::ok).filter(|line| !line.is_empty()) {
                    *last.lock().unwrap() = String::from_utf8_lossy(&line).into();
                }
            });
        }
        Ok((Self { child, last_complaint, _profile: profile }, answers, commands))
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Blocks until Chrome has left or been killed, releases the profile and returns Chrome's last words.
    pub fn end(mut self) -> String {
        let deadline = Instant::now() + FAREWELL;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
        #[cfg(unix)]
        rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        )
        .ok();
        self.child.kill().ok();
        self.child.wait().ok();
        self.last_complaint.lock().unwrap().clone()
    }
}

/// Chrome gets a process group of its own, so that Ctrl-C in a terminal reaches only Regent, which may finish a jump.
#[cfg(unix)]
fn spawn_on(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    use std::os::unix::process::CommandExt;

    use command_fds::{CommandFdExt, FdMapping};

    let pipes =
        vec![FdMapping { parent_fd: input.into(), child_fd: 3 }, FdMapping { parent_fd: output.into(), child_fd: 4 }];
    command.fd_mappings(pipes).map_err(io::Error::other)?.process_group(0).spawn()
}

/// Windows has no numbered descriptors, so Chrome is told the values of two handles that it inherits.
#[cfg(windows)]
fn spawn_on(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    use std::os::windows::{
        io::{AsRawHandle, RawHandle},
        process::CommandExt,
    };

    const HANDLE_FLAG_INHERIT: u32 = 1;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    unsafe extern "system" {
        fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    }

    let handles = [input.as_raw_handle(), output.as_raw_handle()];
    for handle in handles {
        // SAFETY: both handles stay open until this function returns.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    let pipes = format!("--remote-debugging-io-pipes={},{}", handles[0] as usize, handles[1] as usize);
    command.arg(pipes).creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()
}
