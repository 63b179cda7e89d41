<!-- Reads a template's file, shows what it holds, and imports or lists it. -->
<script setup lang="ts">
import { FileUp } from '@lucide/vue'
import { useDropZone, useFileDialog } from '@vueuse/core'
import { NAlert, NCheckbox, NSpin } from 'naive-ui'
import { computed, reactive, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import { describeError } from '@/api/error'
import FormDialog from '@/common/FormDialog.vue'
import { useLoad } from '@/common/load'
import ChoiceField from '@/configuration/ChoiceField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import FoldedFields from '@/schema/FoldedFields.vue'
import { importedPath } from '../links'
import { plazaWords } from '../plaza'
import PlacementFields from '../publish/PlacementFields.vue'
import type { Placement } from '../publish/publication'
import { usePublished } from '../publish/published'
import TemplateOutline from '../TemplateOutline.vue'
import TemplateTerms from '../TemplateTerms.vue'
import { requireConsent } from './consent'
import UpdateTerms from './UpdateTerms.vue'
import { importWords } from './words'

const t = texts({
  choose: ['Choose a template file, or drop it here', '选择模板文件，或把它拖到这里'],
  origin: [
    'It comes from “Download as a file”, on this Lingshu or one on another network.',
    '模板文件来自“下载为文件”，可以是本服务器的，也可以是其他网络里的灵枢。',
  ],
  another: ['Click to choose another', '点击可重新选择'],
  refused: ['This file cannot be imported', '无法导入这个文件'],
  what: ['What to do with it', '如何处理'],
  update: (name: string) => [`Update “${name}”`, `更新“${name}”`],
  own: ['Import it for myself', '导入自己使用'],
  list: ['Publish it for others', '发布给其他人'],
})

type Aim = 'update' | 'own' | 'list'

const [router, showListing] = [useRouter(), usePublished()]
const file = shallowRef<File>()
const picker = useFileDialog({ multiple: false, reset: true })
picker.onChange((files) => (file.value = files?.[0] ?? file.value))
const { isOverDropZone } = useDropZone(useTemplateRef('zone'), (files) => (file.value = files?.[0] ?? file.value))

/** The server reads the bytes as they are. */
const asBody = () => ({ body: file.value as never, bodySerializer: (bytes: unknown) => bytes })
const check = useLoad(async () => file.value && api.post('/templates/file/check', asBody()), { on: file })
const report = computed(() => (check.isLoading || check.error ? undefined : check.data))
const kind = computed(() => report.value?.template.kind ?? 'task')

const aims = computed(() => {
  const updates = report.value?.updates
  const all = { update: updates && t.update(updates.name), own: kind.value !== 'outside' && t.own, list: t.list }
  return Object.entries(all).flatMap(([value, label]) => (label ? { value: value as Aim, label } : []))
})
const [aim, placement, withAgent] = [ref<Aim>('own'), ref<Placement>({}), ref(true)]
const given = reactive({ consent: false, overwrite: false })
watch(report, () => {
  aim.value = aims.value[0]?.value ?? 'own'
  Object.assign(given, { consent: false, overwrite: false })
})
const action = computed(() => ({ update: importWords.update, own: importWords.import, list: words.publish })[aim.value])

async function send() {
  if (!report.value) {
    picker.open()
    return false
  }
  if (aim.value === 'list') {
    const query = { team: placement.value.team ?? undefined }
    return showListing(await api.post('/templates/file', { ...asBody(), params: { query } }))
  }
  const update = aim.value === 'update' && report.value.updates
  if (update) requireConsent(update, given)
  const query = update ? given : { separate: true, with_agent: withAgent.value }
  const { id } = await api.post('/templates/file/import', { ...asBody(), params: { query } })
  await router.push(importedPath(kind.value, id))
}
</script>

<template>
  <FormDialog :title="plazaWords.fromFile" :action="action" :width="620" :send="send">
    <button ref="zone" type="button" class="plain zone" :class="{ over: isOverDropZone }" @click="picker.open()">
      <NSpin v-if="file && check.isLoading" :size="22" />
      <FileUp v-else :size="22" class="link" />
      <span>{{ file?.name ?? t.choose }}</span>
      <span class="small muted">{{ file ? t.another : t.origin }}</span>
    </button>
    <NAlert v-if="check.error && !check.isLoading" type="error" :title="t.refused">{{
      describeError(check.error)
    }}</NAlert>
    <template v-if="report">
      <div>
        <h3>{{ report.template.name }}</h3>
        <p class="small muted">
          {{
            [report.template.contributor, plazaWords.version(report.template.revision ?? 1)].filter(Boolean).join(' · ')
          }}
        </p>
        <p>{{ report.template.description }}</p>
      </div>
      <FoldedFields :title="plazaWords.does"><TemplateOutline :template="report.template" /></FoldedFields>
      <TemplateTerms :template="report.template" :rights="report.rights" />
      <ChoiceField v-if="aims.length > 1" v-model="aim" :label="t.what" :choices="aims" />
      <PlacementFields v-if="aim === 'list'" v-model="placement" :kind="kind" />
      <UpdateTerms
        v-else-if="aim === 'update' && report.updates"
        v-model:consent="given.consent"
        v-model:overwrite="given.overwrite"
        :update="report.updates"
        :slots="report.template.slots ?? []"
        :task="report.template.task ?? undefined"
      />
      <NCheckbox v-else-if="report.template.task && report.template.agent" v-model:checked="withAgent">
        {{ importWords.withAgent(report.template.agent.name ?? '') }}
      </NCheckbox>
    </template>
  </FormDialog>
</template>

<style scoped>
.zone {
  display: grid;
  gap: 4px;
  justify-items: center;
  padding: 18px;
  border: 1px dashed var(--faint);
  border-radius: 8px;
  background: var(--sunken);
  text-align: center;
}
.zone:hover,
.over {
  border-color: var(--accent);
}
</style>
