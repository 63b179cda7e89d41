<!-- Publishes a task or an agent in two steps: its card, and a look at exactly what will be shared. -->
<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { NAlert, NButton, NCheckbox } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import AgentSelect from '@/agents/AgentSelect.vue'
import { writeJson } from '@/api/json'
import { refusal } from '@/api/refusal'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import TaskSelect from '@/schema/TaskSelect.vue'
import { readListing, type Listing, type Plaza } from '../plaza'
import { slotKindNames } from '../slots'
import CardFields from './CardFields.vue'
import PlacementFields from './PlacementFields.vue'
import { cardOf, preview, publish, type Placement, type Preview, type Redaction } from './publication'
import { usePublished } from './published'
import SharedPreview from './SharedPreview.vue'

/** With no `id` it asks which task or agent. `team` proposes a team in place of the plaza. */
const props = defineProps<{ kind: Plaza; id?: string; replaces?: Listing; team?: string }>()
const emit = defineEmits<{ published: [] }>()

const t = texts({
  task: ['Publish a task', '发布任务'],
  agent: ['Publish an agent', '发布智能体'],
  check: ['Check what will be shared', '核对将要分享的内容'],
  next: ['Next', '下一步'],
  back: ['Back', '上一步'],
  choose: ['Choose what to publish.', '请选择要发布的内容。'],
  needed: ['Fill this in.', '请填写此项。'],
  withAgent: ['Recommend its agent too, with its soul and rules', '同时推荐它的智能体，包括角色设定和规则'],
  forget: ['Share the texts that you took out of earlier versions', '之前的版本中手动去除的内容，这一版也一并分享'],
  release: [
    'This space has a higher level, so an admin must approve. Publishing asks them; once they have approved, publish the same content again.',
    '本空间的密级较高，需要管理员审批。点击“发布”会提交申请；获批后，请用相同的内容再发布一次。',
  ],
})

const showListing = usePublished()
const chosen = ref(props.id ?? null)
const source = computed(() => ({ kind: props.kind, id: chosen.value ?? '' }))

const [card, placement, withAgent] = [ref(cardOf({})), ref<Placement>({}), ref(false)]
const redaction = ref<Redaction>({ remove: [], keep: [], about: {} })
const body = computed(() => ({ ...card.value, ...placement.value, ...redaction.value, with_agent: withAgent.value }))

/** What the server proposes, and the listing that this was last published as. */
const start = useLoad(
  async () => {
    if (!chosen.value) return null
    const proposed = await preview(source.value, { with_agent: props.kind === 'task' })
    const id = props.replaces?.id ?? proposed.published_as
    return { proposed, earlier: id ? await readListing(id).catch(() => undefined) : undefined }
  },
  { on: chosen },
)
watch(
  () => start.data,
  (data) => {
    if (!data) return
    const { proposed, earlier } = data
    const isNext = earlier && (!props.team || earlier.team === props.team)
    card.value = cardOf(earlier ?? { ...proposed.template, tags: proposed.suggested_tags })
    placement.value = isNext ? { replaces: earlier.id, team: earlier.team } : { team: props.team }
    withAgent.value = !!(earlier?.template.task && earlier.template.agent && proposed.template.agent)
    const about = earlier?.slots.filter(
      ({ name, about }) => about && proposed.template.slots?.some((slot) => slot.name === name),
    )
    redaction.value = {
      remove: [],
      keep: [],
      about: Object.fromEntries(about?.map((slot) => [slot.name, slot.about]) ?? []),
    }
  },
)

const hadMarks = computed(() => start.data?.proposed.removed.some(({ why }) => why === 'marked'))

/** The second step shows it. `of` is the request that gave it. */
const shown = shallowRef<Preview & { of: string }>()

async function look(): Promise<void> {
  const of = writeJson(body.value)
  const fresh = await preview(source.value, body.value)
  if (of === writeJson(body.value)) shown.value = { ...fresh, of }
}
// A refusal is shown when it is published.
watch(refDebounced(redaction, 400), () => shown.value && look().catch(() => {}))

async function send() {
  if (!chosen.value) throw refusal({ field: 'source', message: t.choose })
  const empty = (['name', 'category'] as const).filter((field) => !card.value[field].trim())
  if (empty.length) throw refusal(...empty.map((field) => ({ field, message: t.needed })))
  if (!shown.value) return look().then(() => false)
  if (shown.value.of !== writeJson(body.value)) await look()
  const listing = await publish(source.value, { ...body.value, digest: shown.value.digest }).catch(
    async (error: unknown) => {
      // The task may have changed meanwhile, and that must be seen before it is shared.
      await look()
      throw error
    },
  )
  emit('published')
  await showListing(listing)
}
</script>

<template>
  <FormDialog
    :title="shown ? t.check : t[kind]"
    :action="shown ? words.publish : t.next"
    :width="shown ? 1040 : 600"
    :send="send"
  >
    <template v-if="shown">
      <SharedPreview v-model="redaction" :preview="shown" />
      <NCheckbox
        v-if="hadMarks"
        :checked="redaction.forget_removed"
        @update:checked="redaction = { ...redaction, forget_removed: $event }"
      >
        {{ t.forget }}
      </NCheckbox>
      <NAlert v-if="shown.needs_release" type="warning">{{ t.release }}</NAlert>
    </template>
    <template v-else>
      <FormField v-if="!id" v-slot="{ id: field }" :label="slotKindNames[kind]" field="source" required>
        <component :is="kind === 'task' ? TaskSelect : AgentSelect" :id="field" v-model="chosen" />
      </FormField>
      <LoadState v-if="chosen" v-slot="{ data }" :load="start">
        <template v-if="data">
          <CardFields v-model="card" :kind="kind" :suggested="data.proposed.suggested_tags" />
          <NCheckbox v-if="kind === 'task' && data.proposed.template.agent" v-model:checked="withAgent">{{
            t.withAgent
          }}</NCheckbox>
          <PlacementFields v-model="placement" :kind="kind" :earlier="data.earlier" />
        </template>
      </LoadState>
    </template>
    <template #aside>
      <NButton v-if="shown" @click="shown = undefined">{{ t.back }}</NButton>
    </template>
  </FormDialog>
</template>
