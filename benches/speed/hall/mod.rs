//! 500 clocks at blitz pace on a real Mosquitto, on their way to the hall's page.

mod bare;
mod models;
mod server;
mod sightings;

use crate::report::{Report, Samples};
use crate::rig::{Rig, presser};
use crate::support::{BINARY, Desk, Process, eventually};
use crate::wires::{now_us, sleep_until};
use bare::{block_on, follow_barely, order_barely};
use rumqttc::{AsyncClient, EventLoop, MqttOptions};
use serde_json::json;
use server::Server;
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};
use tokio::sync::watch;

pub const CLOCKS: i64 = 500;
pub const REAL: i64 = 20;
pub const PRESSES: i64 = 15;
/// Each clock is pressed this often, which is a 3+2 game of 75 moves a side.
const PRESS_EVERY: i64 = 2_000_000;
const ROUNDS: u32 = 15;
/// After an order the server writes every game's broadcast file, which must not be timed with the next order.
const BETWEEN_ORDERS: Duration = Duration::from_millis(1_700);
/// Two medians of the same work differ by up to this ratio from run to run.
const NOISE: f64 = 1.1;
const PRESS_TIMES_BARE: f64 = 2.0;
/// The server also reads each clock's new state, and the real daemons carry the order out.
const ORDER_TIMES_BARE: f64 = 3.0;

/// Owns the broker and all the clocks.
struct Hall {
    real: Vec<(Rig, Process)>,
    /// The models live until this is dropped.
    first_press: watch::Sender<Option<i64>>,
    port: u16,
    url: String,
    _broker: Process,
    _desk: Desk,
}

impl Hall {
    fn new() -> Self {
        let desk = Desk::empty();
        let (broker, port) = start_broker(&desk);
        let url = format!("mqtt://127.0.0.1:{port}");
        let real: Vec<(Rig, Process)> = (0..REAL).map(|number| real_clock(number, &url)).collect();
        let (first_press, for_models) = watch::channel(None);
        let status = real[0].0.desk.status();
        thread::spawn(move || models::run(port, &status, for_models));
        Self { real, first_press, port, url, _broker: broker, _desk: desk }
    }

    /// Sets every clock's presses going. Gives the instant of the first, and one when all are over.
    fn play(&self) -> (i64, i64) {
        let first = now_us() + 2_000_000;
        self.first_press.send(Some(first)).unwrap();
        for (number, (rig, _)) in (0..).zip(&self.real) {
            for press in 0..PRESSES {
                rig.wires.press(presser(press), press_at(first, number, press)).unwrap();
            }
        }
        (first, first + (PRESSES + 1) * PRESS_EVERY)
    }
}

pub fn measure() -> Report {
    let hall = Hall::new();
    let server = Server::start(Path::new(BINARY), &hall.url);
    let [starts, pauses, bare_orders] = time_orders(&hall, &server);
    let (first, end) = hall.play();
    let bare_presses = block_on(follow_barely(hall.port, end)).delays(0..CLOCKS, first);
    let on_the_page = server.sightings();
    let presses = on_the_page.delays(0..CLOCKS, first);

    let mut report = Report::new("Hall", &["ms", "Median", "p99"]);
    report.row("A press to the page, all clocks", presses.in_millis());
    report.row("The 20 real daemons alone", on_the_page.delays(0..REAL, first).in_millis());
    report.row("Baseline: a press to a bare subscriber", bare_presses.in_millis());
    report.row("A start, until the last confirmation", starts.in_millis());
    report.row("*Pause all*, until the last confirmation", pauses.in_millis());
    report.row("Baseline: a bare order to the models", bare_orders.in_millis());
    report.ratio_target("A press", 99, &presses, &bare_presses, PRESS_TIMES_BARE);
    report.ratio_target("A start", 50, &starts, &bare_orders, ORDER_TIMES_BARE);
    report.ratio_target("Pause all, against a start", 50, &pauses, &starts, NOISE);
    report.target("The round has every model's moves", has_kept_the_moves(&server));
    report
}

/// Both builds follow the same presses at the same time, and only this one keeps a round.
pub fn side_by_side(other: &Path) -> Report {
    let hall = Hall::new();
    let ours = Server::start(Path::new(BINARY), &hall.url);
    let theirs = Server::start(other, &hall.url);
    ours.open_round();
    ours.order_all(json!({"task": "start"}));
    let (first, end) = hall.play();
    sleep_until(end);
    let our_presses = ours.sightings().delays(0..CLOCKS, first);
    let their_presses = theirs.sightings().delays(0..CLOCKS, first);

    let mut report = Report::new("Side by side, in a hall", &["ms", "Median", "p99"]);
    report.row("A press to the page, with the round being stored", our_presses.in_millis());
    report.row("Baseline: a press to the other build's page", their_presses.in_millis());
    for percent in [50, 99] {
        report.ratio_target("A press", percent, &our_presses, &their_presses, NOISE);
    }
    report.target("The round has every model's moves", has_kept_the_moves(&ours));
    report
}

/// Times each round's start, a pause of all and a bare order. The last round is left running.
fn time_orders(hall: &Hall, server: &Server) -> [Samples; 3] {
    let after_a_rest = |task: &str| {
        thread::sleep(BETWEEN_ORDERS);
        server.order_all(json!({"task": task}))
    };
    let [mut starts, mut pauses, mut bare_orders] = [const { Vec::new() }; 3];
    for round in 1..=ROUNDS {
        server.open_round();
        starts.push(after_a_rest("start"));
        pauses.push(after_a_rest("pause_all"));
        after_a_rest("resume_all");
        thread::sleep(BETWEEN_ORDERS);
        bare_orders.push(block_on(order_barely(hall.port)));
        if round < ROUNDS {
            server.finish_round(round);
        }
    }
    [starts, pauses, bare_orders].map(Samples::from_iter)
}

fn has_kept_the_moves(server: &Server) -> bool {
    server.games_with(models::A_MOVE) == (CLOCKS - REAL) as usize
}

/// The clocks are spread evenly over the time between presses.
pub fn press_at(first: i64, clock: i64, press: i64) -> i64 {
    first + press * PRESS_EVERY + clock * 37 % CLOCKS * PRESS_EVERY / CLOCKS
}

pub fn topic(clock: i64, leaf: &str) -> String {
    format!("flagfall/v1/clock/board-{clock}/{leaf}")
}

pub fn client(port: u16, name: &str) -> (AsyncClient, EventLoop) {
    let (client, mut connection) =
        AsyncClient::new(MqttOptions::new(name, "127.0.0.1", port), CLOCKS as usize);
    connection.network_options.set_tcp_nodelay(true);
    (client, connection)
}

pub fn start_broker(desk: &Desk) -> (Process, u16) {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let config = format!("listener {port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n");
    fs::write(desk.path("mosquitto.conf"), config).unwrap();
    let mut command = Command::new("/usr/sbin/mosquitto");
    command.arg("-c").arg(desk.path("mosquitto.conf")).stderr(Stdio::null());
    let broker = Process(command.spawn().expect("Mosquitto runs; install the package mosquitto"));
    eventually("the broker", || TcpStream::connect(("127.0.0.1", port)).ok());
    (broker, port)
}

fn real_clock(number: i64, url: &str) -> (Rig, Process) {
    let mut rig = Rig::without_disk(5);
    rig.set_up("3+2");
    fs::write(rig.desk.path("hall.toml"), "hall.obey = true").unwrap();
    let mut command = rig.desk.flagfall(&["hall", "--config", "hall.toml", "--broker", url]);
    command.args(["--name", &format!("board-{number}")]).stderr(Stdio::null());
    let link = Process(command.spawn().unwrap());
    (rig, link)
}
