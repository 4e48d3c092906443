//! A hall that is set up as the club's guide says, with the arbiter's machine and one clock on the same Pi.

use crate::rig::{PI_4, Pi};

const SERVICES: &str = "mosquitto flagfall-web flagfall-hall";

/// The machine's own config is the desk's, so the clock's link gets its card's file under another name.
const LINK_THE_CLOCK: &str = r#"
    cd /etc/flagfall
    card=hall/cards/board-1
    cp $card/flagfall-hall.crt /boot/firmware/
    sed -n 's/^password = "\(.*\)"/\1/p' $card/flagfall.toml | install -m 640 -g flagfall /dev/stdin hall-password
    sed 's|^password = .*|password_file = "/etc/flagfall/hall-password"|' $card/flagfall.toml > card.toml
    sed -i 's|^ExecStart=.*|& --config /etc/flagfall/card.toml|' /usr/lib/systemd/system/flagfall-hall.service"#;

fn set_up_hall() -> Pi {
    let mut pi = Pi::start(&PI_4);
    pi.install(Some("version = 1\n"));
    pi.put_units(&["flagfall-web", "flagfall-hall"]);
    // The rig only unpacks packages, so this stands in for Mosquitto's own installer.
    pi.add_user("mosquitto", &[]);
    pi.run("install -d -o mosquitto /var/lib/mosquitto");

    pi.run("flagfall hall setup --boards 2 --spares 0 --host 127.0.0.1 --tls");
    pi.run(LINK_THE_CLOCK);
    pi.run(&format!("systemctl daemon-reload; systemctl enable --now {SERVICES}; sync"));
    pi
}

fn wait_for_the_clock(pi: &mut Pi) {
    let status = |pi: &mut Pi| pi.run("flagfall hall status --json 2>&1 || true");
    pi.wait_until(status, |json| json.contains(r#""silent":false"#));
}

fn wait_for_page(pi: &mut Pi, path: &str, wanted: &str) -> String {
    let get = format!("curl -s http://127.0.0.1:8064{path} || true");
    pi.wait_until(|pi| pi.run(&get), |text| text.contains(wanted))
}

#[test]
#[ignore = "needs QEMU; run scripts/test --long"]
fn the_commands_and_the_page_share_a_round_that_outlasts_a_power_cut() {
    let mut pi = set_up_hall();
    wait_for_the_clock(&mut pi);
    wait_for_page(&mut pi, "/api/hall/event", "rounds");

    pi.put("/run/round.csv", "Board,White,Black\n1,White One,Black One\n2,White Two,Black Two\n");
    pi.run("flagfall hall pairings /run/round.csv --control 15+10 --only 1");
    pi.run("flagfall hall start --only 1; flagfall press; flagfall finish 0-1");
    wait_for_page(&mut pi, "/round.pgn", r#"[Result "0-1"]"#);
    assert_eq!(pi.run("find /var/lib/flagfall-web ! -user flagfall-web"), "");
    pi.add_user("desktop", &[]);
    let broadcast = |pi: &mut Pi| {
        let reply = pi.run_as("desktop", "find /var/cache/flagfall-broadcast -name board-1.pgn | xargs cat");
        String::from_utf8_lossy(&reply.output).into_owned()
    };
    pi.wait_until(broadcast, |pgn| pgn.contains(r#"[Result "0-1"]"#));

    // Nothing is synced for the hall. What the command has reported must be on the disk by itself.
    pi.run("flagfall hall forfeit black --only 2");
    let results = pi.run("flagfall hall results --csv");
    assert!(results.contains("0-1") && results.contains("+-"), "{results}");
    pi.power_cycle();

    wait_for_the_clock(&mut pi);
    assert_eq!(pi.run("flagfall hall results --csv"), results);
    assert_eq!(wait_for_page(&mut pi, "/results.csv", "White Two"), results);
}
