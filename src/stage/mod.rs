//! Kargo Stages: health, verification and Freight.
