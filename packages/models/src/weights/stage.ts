import {
  type FrozenWeight,
  type LowRank,
  type Tensor,
  type Tensor1D,
  type Tensor2D,
  tf,
  type Variable,
  type Weight,
} from "@proj/tensor";
import type { Joint } from "./joint.js";

/** By the checkpoint's names. LoRA adds "MODULE.lora_down" and "MODULE.lora_up". Variables are trained. */
export type Weights = ReadonlyMap<string, FrozenWeight | Tensor>;

export interface Linear {
  weight: Weight;
  bias?: Tensor1D;
  lora?: LowRank;
}

/** A part of the model that the backward pass takes in one go, with the trained weights that it uses. */
export interface Stage {
  trained: Map<string, Variable>;
  /** The joined copies of weights that this stage reads in place of the separate ones. See `Joint`. */
  joints?: Joint[];
}

export interface StageWeights extends Required<Stage> {
  get<T>(name: string): T;
  linear(path: string, weight?: string): Linear;
}

/** Looks up the weights of one stage, and notes in `trained` those that are variables. */
export function gatherStage(weights: Weights, loraScale: number): StageWeights {
  const trained = new Map<string, Variable>();
  const get = <T>(name: string): T => {
    const weight = weights.get(name);
    if (weight instanceof tf.Variable) trained.set(name, weight);
    return weight as T;
  };
  const linear = (path: string, weight = `${path}.weight`): Linear => {
    const down = get<Tensor2D | undefined>(`${path}.lora_down`);
    const lora = down && { down, up: get<Tensor2D>(`${path}.lora_up`), scale: loraScale };
    return { weight: get(weight), bias: get(`${path}.bias`), lora };
  };
  return { trained, joints: [], get, linear };
}
