<!-- Makes a listing the user's own, and opens it where its slots are filled. Mount it with `v-if`. -->
<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, ref } from 'vue'
import { useRouter } from 'vue-router'
import { apiIn } from '@/api'
import { canEdit, goTo, isAtLeast, spaces, teamId } from '@/api/space'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { nameOf } from '@/teams/spaces'
import { importedPath } from '../links'
import { at, plazaWords, readListing, type Listing } from '../plaza'
import TemplateTerms from '../TemplateTerms.vue'
import { importWords } from './words'

/** `toMe` proposes the user's private space in place of this tab's. `asItIs` takes an agent that follows the listing. */
const props = defineProps<{ listing: Listing; version?: number; toMe?: boolean; asItIs?: boolean }>()
const emit = defineEmits<{ close: [] }>()

const t = texts({
  import: (name: string) => [`Import “${name}”`, `导入“${name}”`],
  copy: (name: string) => [`Copy “${name}”`, `复制“${name}”`],
  use: (name: string) => [`Use “${name}”`, `使用“${name}”`],
  chat: ['Start a chat', '开始对话'],
  into: ['Into', '导入到'],
  follows: [
    'It runs with your rights and keeps a memory of its own for you. Its publisher sees nothing of what you say.',
    '它以你的权限运行，并为你单独保存记忆。发布者看不到你们的对话。',
  ],
  outside: ['What you say to it is sent to its provider’s address.', '你对它说的内容会发送到提供方的地址。'],
  key: ['Your key to this API', '你在该 API 的密钥'],
  keyHelp: [
    'Its provider gives you one. It is stored encrypted. Leave it empty if you have given it before.',
    '由提供方发放，将加密保存。之前填写过的可以留空。',
  ],
})

const PRIVATE = ''
const { id, kind } = props.listing
const follows = props.asItIs || kind === 'outside'

const router = useRouter()
const load = useLoad(() => readListing(id, props.version))
const [name, key, withAgent] = [ref(''), ref(''), ref(true)]
const into = ref(props.toMe || !canEdit.value ? PRIVATE : (teamId ?? PRIVATE))
const places = computed(() =>
  spaces.value
    .filter(({ role }) => isAtLeast(role, 'editor'))
    .map((space) => ({ value: space.kind === 'team' ? space.id : PRIVATE, label: nameOf(space) })),
)

/** Gives the page to go on to. The version is the one whose rights were shown. */
async function take(there: ReturnType<typeof apiIn>, version: number): Promise<string> {
  const named = { name: name.value.trim() || undefined }
  if (!follows) {
    const body = { ...named, version, with_agent: withAgent.value }
    return importedPath(kind, (await there.post('/templates/{id}/import', { ...at(id), body })).id)
  }
  const agent = await there.post('/templates/{id}/use', { ...at(id), body: { key: key.value || undefined } })
  const hasOpenSlot =
    kind === 'agent' && (await there.get('/agents/{id}/origin', at(agent.id))).slots.some(({ open }) => open)
  return hasOpenSlot ? importedPath(kind, agent.id) : `/chat?agent=${agent.id}`
}

async function send() {
  if (!load.data) return false
  const space = into.value || undefined
  const path = await take(apiIn(space), props.version ?? load.data.version)
  if (space === teamId) await router.push(path)
  else goTo(space, path)
}
</script>

<template>
  <FormDialog
    :title="t[follows ? 'use' : kind === 'task' ? 'import' : 'copy'](listing.name)"
    :action="follows ? t.chat : kind === 'task' ? importWords.import : plazaWords.copyAgent"
    :width="600"
    :send="send"
    :field-of="{ name_taken: 'name' }"
    @close="emit('close')"
  >
    <LoadState v-slot="{ data: { template, rights } }" :load="load">
      <p class="muted">{{ kind === 'outside' ? t.outside : follows ? t.follows : importWords[kind] }}</p>
      <TemplateTerms :template="template" :rights="rights" />
      <NCheckbox v-if="template.task && template.agent" v-model:checked="withAgent">
        {{ importWords.withAgent(template.agent.name ?? '') }}
      </NCheckbox>
      <TextField v-if="!follows" v-model="name" :label="words.name" field="name" :placeholder="listing.name" />
      <TextField
        v-if="template.outside && template.outside.auth !== 'none'"
        v-model="key"
        :label="t.key"
        field="key"
        type="password"
        autocomplete="new-password"
        :help="t.keyHelp"
      />
      <FormField v-if="places.length > 1" v-slot="{ id: field }" :label="t.into">
        <ChoiceSelect :id="field" v-model:value="into" :options="places" />
      </FormField>
    </LoadState>
  </FormDialog>
</template>
