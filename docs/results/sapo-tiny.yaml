# The tiny model's study: proj-bench study sapo --config docs/results/sapo-tiny.yaml
model: tiny
all-weights: true
warm-start: 0
steps: 40
group-size: 5
groups-per-step: 16
max-tokens: 24
seeds: [1, 2, 3, 4, 5]
arms: [warm-start, grpo, sapo]
vary:
  learning-rate: [1.0e-4, 3.0e-4, 1.0e-3]
  updates-per-step: [4, 16]
  sapo-weight: [0.1, 1]
