//! flagfall on the virtual Pi: its installation, its default wiring, and what it tells the world.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::rig::Pi;
use crate::rig::host::{RELEASE_BINARY, checkout};

/// High while the left half is up, so while the left side runs.
pub const LEVER: u8 = 17;
pub const MINUS: u8 = 23;
pub const PLAY: u8 = 24;
pub const PLUS: u8 = 25;
pub const OLED: u8 = 0x3c;
pub const PIEZO: u8 = 0;
pub const SECOND: i64 = 1_000_000;
pub const CONFIG: &str = "/etc/flagfall/flagfall.toml";
/// The name, object and interface, as `busctl` takes them.
pub const ON_THE_BUS: &str = "org.flagfall.Clock1 /org/flagfall/Clock1 org.flagfall.Clock1";

const SYSTEM_FILES: [(&str, &str); 5] = [
    ("flagfall.service", "/usr/lib/systemd/system/flagfall.service"),
    ("org.flagfall.Clock1.conf", "/usr/share/dbus-1/system.d/org.flagfall.Clock1.conf"),
    ("60-flagfall.rules", "/usr/lib/udev/rules.d/60-flagfall.rules"),
    ("flagfall.sysusers", "/usr/lib/sysusers.d/flagfall.conf"),
    ("flagfall.modules-load", "/usr/lib/modules-load.d/flagfall.conf"),
];

/// A move, as the journal's fields give it.
#[derive(Debug, PartialEq)]
pub struct Move {
    pub side: String,
    pub number: i64,
    pub stamp_us: i64,
    pub used_us: i64,
    pub remaining_us: i64,
}

impl Pi {
    /// Installs, enables and starts the service.
    pub fn install(&mut self, config: Option<&str>) {
        self.put("/usr/bin/flagfall", fs::read(&*RELEASE_BINARY).unwrap());
        self.run("chmod 755 /usr/bin/flagfall; mkdir -p /etc/flagfall /usr/lib/modules-load.d");
        for (name, path) in SYSTEM_FILES {
            self.put(path, fs::read(checkout().join("systemd").join(name)).unwrap());
        }
        if let Some(config) = config {
            self.put(CONFIG, config);
        }
        self.run(
            "systemd-sysusers
             udevadm control --reload
             udevadm trigger --settle -s gpio -s 'gpiomem*' -s i2c-dev -s spidev -s pwm
             systemctl reload dbus
             systemctl enable --now flagfall",
        );
    }

    /// Copies the clients' units to the Pi, and starts none of them.
    pub fn put_units(&mut self, units: &[&str]) {
        for file in units.iter().map(|unit| format!("{unit}.service")) {
            let text = fs::read(checkout().join("systemd").join(&file)).unwrap();
            self.put(&format!("/usr/lib/systemd/system/{file}"), text);
        }
    }

    pub fn property(&mut self, name: &str) -> Value {
        json_lines(&self.run(&format!("busctl --json=short get-property {ON_THE_BUS} {name}")))[0]["data"]
            .take()
    }

    /// Waits until `busctl` reads all these values from the clock's properties.
    #[track_caller]
    pub fn expect(&mut self, wanted: &[(&str, Value)]) {
        let names: Vec<&str> = wanted.iter().map(|(name, _)| *name).collect();
        let command = format!("busctl --json=short get-property {ON_THE_BUS} {}", names.join(" "));
        let read = |pi: &mut Pi| {
            let values = json_lines(&pi.run(&command)).into_iter().map(|reply| reply["data"].clone());
            names.iter().copied().zip(values).collect::<Vec<_>>()
        };
        println!("waiting for {wanted:?}");
        self.wait_until(read, |seen| seen == wanted);
    }

    /// Waits until the journal has at least `count` moves, and returns all that it has.
    #[track_caller]
    pub fn logged_moves(&mut self, count: usize) -> Vec<Move> {
        let as_move = |entry: &Value| {
            let number = |field: &str| entry[field].as_str()?.parse().ok();
            Some(Move {
                side: entry["SIDE"].as_str()?.to_owned(),
                number: number("MOVE")?,
                stamp_us: number("STAMP_US")?,
                used_us: number("USED_US")?,
                remaining_us: number("REMAINING_US")?,
            })
        };
        let read = |pi: &mut Pi| pi.journal("").iter().filter_map(as_move).collect::<Vec<_>>();
        self.wait_until(read, |moves| moves.len() >= count)
    }

    /// The daemon's entries that have the given fields, such as `SIDE=left`.
    pub fn journal(&mut self, matches: &str) -> Vec<Value> {
        json_lines(&self.run(&format!("journalctl -q -o json _SYSTEMD_UNIT=flagfall.service {matches}")))
    }

    /// Waits until the daemon has logged these words so many times, and fails if it was more.
    #[track_caller]
    pub fn expect_logged(&mut self, words: &str, times: usize) {
        let read = |pi: &mut Pi| {
            let log = pi.run("journalctl -q -o cat _SYSTEMD_UNIT=flagfall.service");
            log.lines().filter(|line| line.contains(words)).map(str::to_owned).collect::<Vec<_>>()
        };
        println!("waiting for {words:?} in the journal");
        let lines = self.wait_until(read, |lines| lines.len() >= times);
        assert_eq!(lines.len(), times, "{lines:#?}");
    }

    pub fn status(&mut self) -> Value {
        json_lines(&self.run("flagfall status --json")).remove(0)
    }

    /// What systemd knows of the service.
    pub fn unit(&mut self) -> BTreeMap<String, String> {
        let shown = self.run(
            "systemctl show flagfall -p SubState,MainPID,NRestarts,WatchdogUSec \
             -p WatchdogTimestampMonotonic,ExecMainStartTimestampMonotonic",
        );
        let pairs = shown.lines().filter_map(|line| line.split_once('='));
        pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
