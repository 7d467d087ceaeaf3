//! Headless Chromium, driven over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

/// Chromium talks on descriptors 3 and 4, and starts as root only without its sandbox.
const LAUNCH: &str = r#"
    [ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
    exec "${CHROMIUM:-chromium}" --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update --window-size=1400,900 \
        --remote-debugging-pipe "$@" 3<&0 4>&1 >/dev/null 2>&1
"#;

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    page: Option<Value>,
    /// Uncaught exceptions, and what the browser refused or failed to load.
    pub complaints: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    pub fn open(file: &Path) -> Self {
        let profile = tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh", &format!("--user-data-dir={}", profile.path().display())]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, page: None, complaints: Vec::new(), _profile: profile };
        let target = browser.call("Target.createTarget", &json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.page = Some(browser.call("Target.attachToTarget", &attach)["sessionId"].take());
        for domain in ["Runtime.enable", "Log.enable"] {
            browser.call(domain, &json!({}));
        }
        browser.call("Page.navigate", &json!({ "url": format!("file://{}", file.display()) }));
        browser.eval("document.readyState == 'complete' || new Promise(done => onload = () => done())");
        browser
    }

    fn send(&mut self, method: &str, params: &Value) -> std::io::Result<()> {
        let mut message = json!({ "id": 1, "method": method, "params": params });
        if let Some(page) = &self.page {
            message["sessionId"] = page.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{message}\0")
    }

    pub fn call(&mut self, method: &str, params: &Value) -> Value {
        let gone = "Chromium did not answer: install `chromium`, or name it in CHROMIUM";
        self.send(method, params).expect(gone);
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            let mut reply: Value = serde_json::from_slice(bytes.strip_suffix(b"\0").expect(gone)).unwrap();
            assert!(reply["error"].is_null(), "{method}: {reply}");
            match reply["method"].as_str() {
                None => return reply["result"].take(),
                Some("Runtime.exceptionThrown" | "Log.entryAdded") => self.complaints.push(reply),
                Some(_) => {}
            }
        }
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", &params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// Presses each key, named as the page names it, or as `Shift+ArrowUp`.
    pub fn press(&mut self, keys: &[&str]) {
        for key in keys {
            let (key, modifiers) = key.strip_prefix("Shift+").map_or((*key, 0), |key| (key, 8));
            self.call(
                "Input.dispatchKeyEvent",
                &json!({ "type": "keyDown", "key": key, "modifiers": modifiers }),
            );
        }
    }

    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        for (kind, [x, y]) in
            [("mouseMoved", from), ("mousePressed", from), ("mouseMoved", to), ("mouseReleased", to)]
        {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", &event);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.page = None;
        // If it has gone already, there is nothing to close.
        let _ = self.send("Browser.close", &json!({}));
        let _ = self.process.wait();
    }
}
