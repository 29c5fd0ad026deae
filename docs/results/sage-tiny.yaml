# The tiny model's study: proj-bench study sage --config docs/results/sage-tiny.yaml
model: tiny
encoder: sentence-transformers/all-MiniLM-L6-v2
all-weights: true
warm-start: 192
warm-start-learning-rate: 3.0e-4
steps: 20
groups-per-step: 4
learning-rate: 2.0e-4
max-turns: 3
temperature: 0.7
seeds: [1, 2, 3]
arms: [prompt-only, supervised, grpo, sage, outcome-reward, chain-reward, ngram, query-embedding, skill-embedding, library-off]
