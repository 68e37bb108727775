//! Headless Chromium with one tab, driven through its DevTools protocol on a pipe. It opens no port and no address.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Scratch, has_programs};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --remote-debugging-pipe";
/// Only so that a browser that hangs fails its test.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    folder: Scratch,
    session: Option<Value>,
    calls: u64,
    has_loaded: bool,
    /// Script errors, violations of the page's policy, and requests for anything but the page.
    complaints: Vec<String>,
}

impl Browser {
    /// `None` without Chromium.
    pub fn start() -> Option<Self> {
        let folder = has_programs(&["chromium", "sh"]).then(Scratch::new)?;
        let mut process = folder
            .program("sh")
            // Chromium reads the protocol from descriptor 3, and answers on 4.
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >&2"#, "sh"])
            .args(FLAGS.split_whitespace())
            .arg(format!("--user-data-dir={}", folder.path("profile").display()))
            // As root it does not start with its sandbox.
            .args((folder.tool("id -u").trim() == "0").then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(folder.path("log")).unwrap())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let answers = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        thread::spawn(move || {
            answers.map(|bytes| serde_json::from_slice(&bytes).unwrap()).try_for_each(|it| sender.send(it))
        });

        let mut browser =
            Self { process, messages, folder, session: None, calls: 0, has_loaded: false, complaints: Vec::new() };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let session = browser.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = Some(session["sessionId"].clone());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser.resize(1280, 900);
        Some(browser)
    }

    pub fn open(&mut self, html: &str) -> &mut Self {
        self.open_at(html, "")
    }

    /// `fragment` starts with its `#`.
    pub fn open_at(&mut self, html: &str, fragment: &str) -> &mut Self {
        let file = self.folder.path(&format!("{}-report.html", self.calls));
        fs::write(&file, html).unwrap();
        self.has_loaded = false;
        self.call("Page.navigate", json!({"url": format!("file://{}{fragment}", file.display())}));
        while !self.has_loaded {
            self.receive();
        }
        self
    }

    pub fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self
    }

    /// Sets the system to `light` or `dark`.
    pub fn prefer(&mut self, scheme: &str) -> &mut Self {
        self.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        self
    }

    pub fn disable_scripts(&mut self) -> &mut Self {
        self.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
        self
    }

    /// `key` is a character, `Enter`, `Escape` or `Tab`.
    pub fn press(&mut self, key: &str) -> &mut Self {
        let (code, text) = match key {
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "Tab" => (9, ""),
            character => (0, character),
        };
        for event in ["keyDown", "keyUp"] {
            let event = json!({"type": event, "key": key, "text": text, "windowsVirtualKeyCode": code});
            self.call("Input.dispatchKeyEvent", event);
        }
        self.settle()
    }

    pub fn type_in(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |browser, character| browser.press(&character.to_string()))
    }

    /// With the mouse, so what is hidden or covered gets no click.
    #[track_caller]
    pub fn click(&mut self, selector: &str) -> &mut Self {
        self.on(selector, "it.scrollIntoView({block: 'center'})");
        let at = self.settle().on(selector, "(({x, y, height}) => [x + 4, y + height / 2])(it.getClientRects()[0])");
        for event in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": event, "x": at[0], "y": at[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
        self.settle()
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str, option: &str) -> &mut Self {
        let action = format!("(it.value = {}, it.dispatchEvent(new Event('input')), it.value)", json!(option));
        assert_eq!(self.on(&format!("select[aria-label={label}]:not([hidden])"), &action), option);
        self.settle()
    }

    /// Waits for two frames, by which the page has handled its events and is laid out.
    pub fn settle(&mut self) -> &mut Self {
        self.eval("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
        self
    }

    /// The text of each element that `selector` finds and that is neither hidden nor folded away.
    #[track_caller]
    pub fn visible(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})].filter((it) => it.checkVisibility())", json!(selector));
        serde_json::from_value(self.eval(&format!(r"{all}.map((it) => it.textContent.trim().replace(/ +/g, ' '))")))
            .unwrap()
    }

    /// The value of `expression`, in which `it` is the first element that `selector` finds.
    #[track_caller]
    pub fn on(&mut self, selector: &str, expression: &str) -> Value {
        self.eval(&format!("((it) => {expression})(document.querySelector({}))", json!(selector)))
    }

    /// It also fails if the browser has had a complaint about the page.
    #[track_caller]
    pub fn eval(&mut self, expression: &str) -> Value {
        let (value, complaints) = self.eval_with_complaints(expression);
        assert_eq!(complaints, [""; 0]);
        value
    }

    #[track_caller]
    pub fn eval_with_complaints(&mut self, expression: &str) -> (Value, Vec<String>) {
        let question = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let answer = self.call("Runtime.evaluate", question);
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {}", answer["result"]["description"]);
        (answer["result"]["value"].clone(), std::mem::take(&mut self.complaints))
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": parameters});
        self.session.iter().for_each(|session| call["sessionId"] = session.clone());
        self.process.stdin.as_mut().unwrap().write_all(format!("{call}\0").as_bytes()).unwrap();
        loop {
            let message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].clone();
            }
        }
    }

    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE);
        let message = message.unwrap_or_else(|_| panic!("Chromium does not answer:\n{}", self.folder.read("log")));
        match message["method"].as_str().unwrap_or_default() {
            "Page.loadEventFired" => self.has_loaded = true,
            "Network.requestWillBeSent" if message["params"]["type"] == "Document" && !self.has_loaded => {}
            "Network.requestWillBeSent" | "Log.entryAdded" | "Runtime.exceptionThrown" => {
                self.complaints.push(message["params"].to_string());
            }
            _ => {}
        }
        message
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe closes, and takes its other processes with it.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        if thread::panicking() {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}
