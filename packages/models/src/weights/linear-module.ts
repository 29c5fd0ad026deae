/** A linear layer, which LoRA can adapt. */
export interface LinearModule {
  /** As the checkpoint has it, such as "model.layers.0.self_attn.q_proj". */
  path: string;
  /** The path's last part. */
  name: string;
  /** A decoder's head counts as lying above the last layer. */
  layer: number;
  outputs: number;
  inputs: number;
}
