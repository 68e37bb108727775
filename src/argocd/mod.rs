//! Argo CD's policy: Applications, settings, ignore rules, tracking and hooks.
