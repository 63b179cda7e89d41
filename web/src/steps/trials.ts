// Testing one step, and before it the earlier ones whose samples are missing or stale.

import { promiseTimeout, tryOnScopeDispose } from '@vueuse/core'
import { shallowReactive } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import type { Run, StepDocument, TaskDocument } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { isWithin } from '@/common/problems'
import { startsSteps, useSkills } from '@/common/skills'
import { isLive } from '@/common/status'
import { texts } from '@/language'
import { earlierSteps } from './earlier'
import type { Samples } from './samples'
import { allSteps, stepTitle } from './values/names'

/** How a test ended. `step` is the tested one, or an earlier one at which it stopped. */
export interface Outcome {
  step: StepDocument
  run?: Run
  error?: unknown
  /** Its condition did not hold, for it or for its loop's first item. */
  isSkipped?: boolean
  /** An earlier step that must be tested first, and that a person should start. */
  lacking?: StepDocument
}

interface Options {
  askInput?: boolean
  ignoreCondition?: boolean
}

const POLL_MS = 600

const t = texts({
  ask: (step: string) => [`Really run “${step}”?`, `真实执行“${step}”？`],
  risk: [
    'A test is not a rehearsal. Whatever this step writes or sends is written or sent for real.',
    '测试不是演练：这一步写入或发送的内容都会真实生效。',
  ],
  run: ['Run it', '执行'],
})

function onlyReads(step: StepDocument): boolean {
  const skill = useSkills().find(step.skill)
  return skill?.effect === 'read' && !startsSteps(skill)
}

/** Not a wait or an approval, which would hold the test up and trouble people. */
function runsUnasked(step: StepDocument): boolean {
  return onlyReads(step) && !['flow', 'management'].includes(useSkills().find(step.skill)?.group ?? '')
}

function problemsAt(error: unknown, field: string): boolean {
  return error instanceof ApiError && error.problems.some((problem) => isWithin(problem.field, field))
}

async function wasSkipped({ id }: Run): Promise<boolean> {
  const { items } = await api.get('/runs/{id}/steps', { params: { path: { id } } })
  return items.some(({ status }) => status === 'skipped')
}

export type Trials = ReturnType<typeof useTrials>

export function useTrials(document: () => TaskDocument, taskId: () => string | undefined, samples: Samples) {
  const { confirm, attempt } = useFeedback()
  let [isCancelled, isGone] = [false, false]
  tryOnScopeDispose(() => (isGone = true))

  const trials = shallowReactive({
    /** The id of the step that is being tested. */
    testing: undefined as string | undefined,
    run: undefined as Run | undefined,
    outcomes: shallowReactive(new Map<string | undefined, Outcome>()),
    /** Set while the user is asked for the task's inputs. */
    question: undefined as { send(): Promise<unknown>; close(): void } | undefined,
    samples,
    test,
    cancel,
  })

  function post(step: StepDocument, { ignoreCondition }: Options): Promise<Run> {
    const isFit = (each: StepDocument) => samples.of(each) && !samples.isStale(each)
    const runs = earlierSteps(document(), step.id)
      .filter(isFit)
      .map((each) => [each.id, samples.of(each)?.run])
    const adapt = (steps?: StepDocument[]) =>
      steps?.map((each) => (ignoreCondition && each.id === step.id ? { ...each, when: undefined } : each))
    const body = {
      document: { ...document(), steps: adapt(document().steps), on_failure: adapt(document().on_failure) },
      step: step.id ?? '',
      input: samples.input.value,
      samples: Object.fromEntries(runs),
      task: taskId(),
    }
    return api.post('/trials', { params: { query: { wait: 1 } }, body })
  }

  /** Nothing, if the user would not give the inputs. */
  async function submit(step: StepDocument, options: Options): Promise<Run | undefined> {
    try {
      if (!options.askInput) return await post(step, options)
    } catch (error) {
      if (!problemsAt(error, 'input')) throw error
    }
    return new Promise((resolve, reject) => {
      const refused = (error: unknown) => (problemsAt(error, 'input') ? Promise.reject(error) : reject(error))
      trials.question = {
        send: () => post(step, options).then(resolve, refused),
        close: () => resolve((trials.question = undefined)),
      }
    })
  }

  async function follow(run: Run): Promise<Run> {
    while (isLive(run.status)) {
      trials.run = run
      if (isCancelled || (isGone && run.status === 'waiting')) await cancel()
      await promiseTimeout(POLL_MS)
      run = await api.get('/runs/{id}', { params: { path: { id: run.id } } })
    }
    trials.run = undefined
    return run
  }

  async function cancel() {
    const id = trials.run?.id
    isCancelled = !id
    if (id) await attempt(() => api.post('/runs/{id}/cancel', { params: { path: { id } } }))
  }

  async function tryStep(step: StepDocument, options: Options, tried: Set<StepDocument['id']>): Promise<Outcome> {
    tried.add(step.id)
    const sent = document()
    try {
      const started = isCancelled ? undefined : await submit(step, options)
      const run = started && (await follow(started))
      const ran = run?.steps?.find(({ id }) => id === step.id)
      const isSkipped = !!run && step.when != null && !options.ignoreCondition && (await wasSkipped(run))
      if (ran && (run?.status === 'succeeded' || (run?.status === 'failed' && step.continue_on_error)))
        await samples.keep(step, sent, run, ran)
      return { step, run, isSkipped }
    } catch (error) {
      const lacking = earlierSteps(document(), step.id).find(({ id }) => problemsAt(error, `samples.${id}`))
      if (!lacking) return { step, error }
      if (!runsUnasked(lacking) || tried.has(lacking.id)) return { step, lacking }
      const earlier = await tryStep(lacking, {}, tried)
      const isSampled = earlier.run && samples.of(lacking)?.run === earlier.run.id
      return isSampled ? tryStep(step, { ...options, askInput: false }, tried) : earlier
    }
  }

  async function test({ id }: StepDocument, options: Options = {}): Promise<void> {
    const step = allSteps(document()).find((each) => each.id === id)
    if (!step || trials.testing) return
    trials.testing = step.id
    isCancelled = false
    await samples.findArrival()
    if (onlyReads(step) || (await confirm(t.ask(stepTitle(step)), t.risk, t.run))) {
      trials.outcomes.delete(step.id)
      trials.outcomes.set(step.id, await tryStep(step, options, new Set()))
    }
    trials.testing = trials.run = undefined
  }

  return trials
}
