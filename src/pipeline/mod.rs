//! Pairs objects, runs the steps and builds the report.
