import { useMessage } from 'naive-ui'
import { watch } from 'vue'
import { useRouter } from 'vue-router'
import { ApiError, describeError } from '@/api/error'
import { useFeedback } from '@/common/feedback'
import { guardUnsaved } from '@/common/unsaved'
import { HEADS } from '@/graph/model'
import { texts } from '@/language'
import { words } from '@/language/words'
import { readTask } from './draft'
import { useEditor } from './editor'

const t = texts({
  stopTitle: ['Stop the task and save it as a draft?', '停止任务并存为草稿？'],
  stops: [
    'A draft cannot run. Its schedules and other triggers stay off until you save it for real and start it again.',
    '草稿不能运行。在正式保存并重新启动之前，定时和其他触发方式都不会生效。',
  ],
  stop: ['Stop and save', '停止并保存'],
  savedDraft: ['Saved as a draft', '已存为草稿'],
  refused: ['Not saved. Fix the problems, or save it as a draft.', '未保存。请先解决问题，或存为草稿。'],
  unreadable: ['Fix the YAML first, or discard what cannot be read.', '请先改正 YAML，或放弃无法解析的修改。'],
})

export function useSaving() {
  const [editor, message, router, { confirm }] = [useEditor(), useMessage(), useRouter(), useFeedback()]
  const { draft } = editor
  let isMovingOn = false
  guardUnsaved(() => editor.isUnsaved && !isMovingOn)

  // This is the one chance to see a new webhook's secret.
  watch(
    () => draft.task?.webhook?.secret,
    (secret) => {
      if (!secret || editor.yaml.fault) return
      editor.view = 'canvas'
      editor.show('webhook', HEADS.steps)
    },
    { immediate: true },
  )

  /** Whatever would replace or pass over the YAML view's text must ask this first. */
  function isSettled(): boolean {
    if (editor.yaml.settle()) return true
    message.warning(t.unreadable)
    return false
  }

  function explain(error: unknown) {
    const problem = error instanceof ApiError && error.problems.length ? editor.findings[0] : undefined
    if (problem) editor.show(problem.field, problem.key)
    if (!draft.conflict) message.error(problem && draft.document.name ? t.refused : describeError(error))
  }

  /** Someone may have started it since it was opened, which makes no new version. */
  async function isStarted(): Promise<boolean> {
    const task = draft.task && (await readTask(draft.task.id).catch(() => draft.task))
    return task?.state === 'started'
  }

  async function save(asDraft = false) {
    if (draft.isSaving || !isSettled()) return
    if (asDraft && (await isStarted()) && !(await confirm(t.stopTitle, t.stops, t.stop))) return
    const [isNew, { path }] = [!draft.task, router.currentRoute.value]
    const task = await draft.save({ draft: asDraft }).catch(explain)
    if (!task) return
    message.success(asDraft ? t.savedDraft : words.saved)
    if (!isNew || router.currentRoute.value.path !== path) return
    isMovingOn = true
    await router.replace(`/tasks/${task.id}/arrange`)
  }

  return { save, isSettled }
}
