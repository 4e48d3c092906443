//! The clock's clients under their own units and the bus policy.

use serde_json::json;

use crate::clock::ON_THE_BUS;
use crate::rig::{PI_4, Pi};

const UNITS: [&str; 4] = ["flagfall-board", "flagfall-web", "flagfall-hall", "flagfall-speech"];

fn with_units(units: &[&str], config: &str) -> Pi {
    let mut pi = Pi::start(&PI_4);
    pi.install(Some(config));
    pi.put_units(units);
    pi.run(&format!("systemctl daemon-reload; systemctl start {}", units.join(" ")));
    pi
}

#[test]
#[ignore = "needs QEMU; run scripts/test --long"]
fn each_client_runs_in_its_sandbox_with_only_its_own_methods() {
    let mut pi = with_units(&UNITS, "hall.broker = 'mqtt://127.0.0.1:1'");
    pi.run("flagfall new 3+2; flagfall start; flagfall press");
    let get = |path| format!("busybox wget -q -O - http://127.0.0.1:8064{path} || true");
    pi.wait_until(|pi| pi.run(&get("/live.pgn")), |pgn| pgn.contains("%clk"));
    pi.run(
        r#"busybox wget -q -O - --header "Authorization: Bearer $(flagfall token 2>&1 | sed -n 's/.*token=//p')" \
           --header 'Content-Type: application/json' --post-data '{"command":"pause"}' http://127.0.0.1:8064/api/command"#,
    );
    assert_eq!(pi.property("State"), "paused");
    assert_eq!(pi.run("stat -L -c '%G %a' /run/flagfall-board/clock"), "dialout 660");
    pi.wait_until(
        |pi| pi.run("journalctl -u flagfall-hall -o cat"),
        |log| log.contains("cannot use the broker"),
    );

    // With the group that lets them read records, which alone would let them do anything.
    let mut may = |user, call| {
        let as_user = format!("setpriv --reuid {user} --regid {user} --groups flagfall");
        !pi.run(&format!("{as_user} busctl call {ON_THE_BUS} {call} 2>&1 || true")).contains("Access denied")
    };
    assert!(may("flagfall-board", "Beep x 0") && !may("flagfall-board", "AddTime sx left 1"));
    assert!(
        may("flagfall-hall", "RunAllIf ttas 0 0 2 reset reset") && !may("flagfall-hall", "Key sb power true")
    );
    assert!(!may("flagfall-web", "Key sb power true"));
    for unit in UNITS {
        println!(
            "{}",
            pi.run(&format!(
                "systemd-analyze security --threshold=25 {unit} > /tmp/rating; tail -n 1 /tmp/rating"
            ))
        );
    }
}

#[test]
#[ignore = "needs QEMU; run scripts/test --long"]
fn the_hall_runs_a_game_through_the_bus_policy() {
    let config = "[hall]\nbroker = 'mqtt://127.0.0.1'\nname = 'board-1'\nobey = true\n";
    let mut pi = with_units(&["flagfall-hall"], config);
    pi.run("systemd-run mosquitto");
    pi.wait_until(
        |pi| pi.run("flagfall hall status --json || true"),
        |json| json.contains(r#""silent":false"#),
    );
    pi.put("/run/round.csv", "Board,White,Black\n1,White One,Black One\n");
    pi.run("flagfall hall pairings /run/round.csv --control 15+10; flagfall hall start; flagfall press");
    pi.run("flagfall hall pause");
    pi.expect(&[("State", json!("paused")), ("Control", json!("15+10"))]);
    pi.run("flagfall hall resume; flagfall hall finish 0-1 --only 1");
    let pgn = pi.wait_until(|pi| pi.run("flagfall hall pgn"), |pgn| pgn.ends_with("} 0-1"));
    assert!(pgn.contains(r#"[Black "Black One"]"#), "{pgn}");
}

#[test]
#[ignore = "needs QEMU; run scripts/test --long"]
fn the_real_synthesiser_speaks_inside_the_sandbox() {
    let output = "'file:FILE=/tmp/sound,FORMAT=raw'";
    let mut pi = with_units(
        &["flagfall-speech"],
        &format!("[speech]\nleft_output = {output}\nright_output = {output}\n"),
    );
    let bytes_of_sound = |pi: &mut Pi| {
        let count = pi.run("cat /tmp/systemd-private-*-flagfall-speech*/tmp/sound | tr -d '\\0' | wc -c");
        count.parse::<u32>().unwrap()
    };
    // It begins by reading out the screen. A second of stereo is 88,200 bytes.
    pi.wait_until(bytes_of_sound, |&bytes| bytes > 88_200);
    assert_eq!(pi.run("journalctl -q -p warning _SYSTEMD_UNIT=flagfall-speech.service"), "");
}

/// A board's message with all its squares, given from a8 to h1.
fn board_dump(ranks: &str) -> Vec<u8> {
    let codes = ranks.split('/').flat_map(str::chars).map(|piece| ".PRNBKQprnbkq".find(piece).unwrap() as u8);
    [0x86, 0, 67].into_iter().chain(codes).collect()
}

#[test]
#[ignore = "needs QEMU; run scripts/test --long"]
fn a_move_on_the_board_presses_the_clock_and_is_broadcast_from_inside_the_sandbox() {
    let config = "[board]\nport = '/run/port'\nmove_presses = true\n\
                  broadcast_round = 'AbCd1234'\nbroadcast_server = 'http://127.0.0.1:8099'\n";
    let mut pi = with_units(&["flagfall-board"], config);
    pi.run("echo secret | install -m 640 -g flagfall-board /dev/stdin /etc/flagfall/lichess-token");
    pi.put("/run/reply", "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}");
    pi.run("systemd-run socat -t 5 TCP-LISTEN:8099,fork 'OPEN:/run/reply!!OPEN:/run/requests,creat,append'");

    pi.run("flagfall new 3+2");
    pi.put(
        "/run/dump",
        board_dump("rnbqkbnr/pppppppp/......../......../......../......../PPPPPPPP/RNBQKBNR"),
    );
    pi.put("/run/board.sh", "while sleep 1; do cat /run/dump; done");
    pi.run("systemd-run socat PTY,link=/run/port,rawer,group=dialout,mode=660 'EXEC:sh /run/board.sh'");
    pi.wait_until(|pi| pi.status().to_string(), |status| status.contains("rnbqkbnr/pppppppp/8/8/8/8"));
    pi.put(
        "/run/dump",
        board_dump("rnbqkbnr/pppppppp/......../......../....P.../......../PPPP.PPP/RNBQKBNR"),
    );

    pi.expect(&[("State", json!("running")), ("Active", json!("right"))]);
    let requests = pi.wait_until(|pi| pi.run("cat /run/requests || true"), |text| text.contains("1. e4 {"));
    assert!(requests.contains("POST /api/broadcast/round/AbCd1234/push"), "{requests}");
    // The case of a header's name has no meaning.
    assert!(requests.to_lowercase().contains("authorization: bearer secret"), "{requests}");
    assert!(pi.run("cat /var/lib/flagfall-board/live.pgn").contains("1. e4 {"));
}
