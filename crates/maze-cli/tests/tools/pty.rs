//! A real pseudo-terminal. Tests wait for what the screen shows, and never for a time.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::shell::{Shell, search_path};

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    child: Box<dyn Child + Send + Sync>,
    /// Every byte that has reached the terminal.
    pub received: Vec<u8>,
}

pub fn side(length: u16) -> std::num::NonZero<u16> {
    length.try_into().unwrap()
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}

impl Pty {
    /// Runs a script at 80x24, then prints its exit code and whether the terminal's modes survived.
    pub fn run(shell: &Shell, script: &str) -> Pty {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new("sh");
        let report = r#"code=$?; [ "$modes" = "$(stty -g)" ] && echo "exit $code, modes restored"; read line"#;
        command.args(["-c", &format!("modes=$(stty -g); {script}; {report}")]);
        command.cwd(shell.path(""));
        command.env("PATH", search_path());
        command.env("TERM", "xterm-256color");
        ["NO_COLOR", "COLORTERM", "COLORFGBG", "STY", "TMUX"]
            .into_iter()
            .for_each(|name| command.env_remove(name));
        let child = pair.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Pty {
            master: pair.master,
            keyboard,
            output,
            parser: vt100::Parser::new(side(24), side(80), 0),
            child,
            received: Vec::new(),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(30);
        // Half a frame proves nothing, and each whole one ends by closing its synchronised update.
        let is_whole =
            |pty: &Pty| !pty.screen().alternate_screen() || pty.received.ends_with(b"\x1b[?2026l");
        while !(is_whole(self) && holds(self.screen())) {
            let Ok(bytes) =
                self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            else {
                panic!("never saw {what:?} in\n{}", self.screen().contents());
            };
            self.parser.process(&bytes);
            self.received.extend(bytes);
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.rows(0, 500).any(|row| row.contains(text)))
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The column and row at which `text` begins, counting up from the bottom.
    pub fn find(&self, text: &str) -> (u16, u16) {
        let rows: Vec<_> = self.screen().rows(0, 500).collect();
        let y = rows.iter().rposition(|row| row.contains(text)).unwrap();
        (rows[y][..rows[y].find(text).unwrap()].chars().count() as u16, y as u16)
    }

    /// Presses a button at the first place, drags through the rest, and lets go.
    pub fn drag(&mut self, button: u8, places: &[(u16, u16)]) -> &mut Self {
        let report =
            |code: u8, (x, y): (u16, u16), end| format!("\x1b[<{code};{};{}{end}", x + 1, y + 1);
        let moves: String =
            places[1..].iter().map(|&place| report(button + 32, place, 'M')).collect();
        self.press(
            &(report(button, places[0], 'M')
                + &moves
                + &report(button, places[places.len() - 1], 'm')),
        )
    }

    pub fn click(&mut self, place: (u16, u16)) -> &mut Self {
        self.drag(0, &[place])
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(side(rows), side(columns));
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    /// Waits for the script to exit with `code`, having given the terminal back.
    #[track_caller]
    pub fn ends_with(&mut self, code: i32) -> &mut Self {
        self.see(&format!("exit {code}, modes restored"));
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
