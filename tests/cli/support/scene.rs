//! Objects that a real server stored for the Application `shop`, from which a test picks a few and edits them.
//!
//! See `testdata/shop`. Objects are named `KIND/NAME`, and every edit is a JSON merge patch.

use std::fs;

use serde_json::{Value, json};

use super::{Outcome, Scratch, project_path};

pub const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";

#[derive(Clone)]
pub struct Scene {
    pub git: Vec<Value>,
    pub live: Vec<Value>,
    application: Option<Value>,
    settings: Option<Value>,
}

impl Scene {
    /// These objects, in Git and live.
    pub fn of(names: &[&str]) -> Self {
        let side = |file| names.iter().map(|name| recorded(file, name)).collect();
        Self { git: side("git.json"), live: side("live.json"), application: None, settings: None }
    }

    /// The same under the Application `shop`.
    pub fn app(names: &[&str]) -> Self {
        Self { application: Some(application("shop")), ..Self::of(names) }
    }

    pub fn only_in_git(mut self, name: &str) -> Self {
        self.git.push(recorded("git.json", name));
        self
    }

    pub fn only_live(mut self, name: &str) -> Self {
        self.live.push(recorded("live.json", name));
        self
    }

    pub fn git(mut self, name: &str, patch: Value) -> Self {
        json_patch::merge(find(&mut self.git, name), &patch);
        self
    }

    /// Sets the value at a JSON pointer, which a merge patch cannot do inside a list.
    pub fn git_at(mut self, name: &str, pointer: &str, value: Value) -> Self {
        *find(&mut self.git, name).pointer_mut(pointer).expect(pointer) = value;
        self
    }

    pub fn live(mut self, name: &str, patch: Value) -> Self {
        json_patch::merge(find(&mut self.live, name), &patch);
        self
    }

    pub fn application(mut self, patch: Value) -> Self {
        json_patch::merge(self.application.as_mut().unwrap(), &patch);
        self
    }

    pub fn ignoring(self, rules: Value) -> Self {
        self.application(json!({"spec": {"ignoreDifferences": rules}}))
    }

    pub fn sync_option(self, option: &str) -> Self {
        self.application(json!({"spec": {"syncPolicy": {"syncOptions": [option]}}}))
    }

    /// Adds a key to argocd-cm.
    pub fn setting(mut self, key: &str, text: &str) -> Self {
        self.settings.get_or_insert_with(|| argocd_cm(json!({})))["data"][key] = text.into();
        self
    }

    /// Writes `git.json`, `live.json`, and `app.json` and `cm.json` where there are such.
    pub fn files(&self) -> Scratch {
        let scratch = Scratch::new();
        scratch.write("git.json", lines(&self.git)).write("live.json", list(&self.live));
        for (file, object) in [("app.json", &self.application), ("cm.json", &self.settings)] {
            object.as_ref().map(|object| scratch.write(file, object.to_string()));
        }
        scratch
    }

    /// The flags that name [`Self::files`].
    pub fn flags(&self) -> String {
        let rules = if self.application.is_some() { "--app app.json" } else { "-n shop" };
        let settings = if self.settings.is_some() { "--argocd-cm cm.json" } else { "" };
        format!("--git git.json --live live.json {rules} {settings}")
    }

    /// `line` is a command and further flags.
    pub fn run(&self, line: &str) -> Outcome {
        self.files().run(&format!("{line} {}", self.flags()))
    }

    pub fn diff(&self) -> Outcome {
        self.run("diff -o json")
    }
}

/// A patch that sets one annotation.
pub fn annotation(key: &str, value: impl Into<Value>) -> Value {
    json!({"metadata": {"annotations": {key: value.into()}}})
}

pub fn application(name: &str) -> Value {
    json!({
        "apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": name, "namespace": "argocd"},
        "spec": {
            "source": {"repoURL": "https://git.example.com/shop.git", "path": name},
            "destination": {"server": "https://kubernetes.default.svc", "namespace": "shop"},
        },
    })
}

pub fn argocd_cm(data: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "argocd-cm", "namespace": "argocd"}, "data": data})
}

/// An object a line.
pub fn lines(objects: &[Value]) -> String {
    objects.iter().map(|object| format!("{object}\n")).collect()
}

pub fn list(objects: &[Value]) -> String {
    json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string()
}

/// The `field` of each entry of a resource's `changes`, `ignored` or the like.
pub fn fields(entries: &Value) -> Vec<&str> {
    entries.as_array().unwrap().iter().map(|entry| entry["field"].as_str().unwrap()).collect()
}

fn recorded(file: &str, name: &str) -> Value {
    let text = fs::read_to_string(project_path("testdata/shop").join(file)).unwrap();
    let mut objects: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    find(&mut objects, name).take()
}

fn find<'a>(objects: &'a mut [Value], kind_and_name: &str) -> &'a mut Value {
    let (kind, name) = kind_and_name.split_once('/').expect("KIND/NAME");
    objects
        .iter_mut()
        .rfind(|object| object["kind"] == kind && object["metadata"]["name"] == name)
        .expect(kind_and_name)
}
