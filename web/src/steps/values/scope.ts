// What the fields of one step's form can pick from. Outside such a form there is none, and text is plain text.

import { inject, provide, type InjectionKey } from 'vue'
import type { TaskDocument } from '@/api/types'
import type { Trials } from '../trials'
import type { ValueNode } from './tree'

export interface Scope {
  document(): TaskDocument
  /** `isForLoop` asks for the lists that the step could go through. */
  tree(isForLoop: boolean): ValueNode[]
  sampleOf(source: string): unknown
  trials: Trials
}

const SCOPE: InjectionKey<Scope | undefined> = Symbol('scope')

export function provideScope(scope: Scope | undefined): void {
  provide(SCOPE, scope)
}

export function useScope(): Scope | undefined {
  return inject(SCOPE, undefined)
}
