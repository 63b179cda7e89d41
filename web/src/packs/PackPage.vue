<script setup lang="ts">
import { ArrowLeft } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref, useTemplateRef } from 'vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import { canChange } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import CriticalSwitch from '@/teams/CriticalSwitch.vue'
import MarkTags from '@/teams/MarkTags.vue'
import PackFiles from './PackFiles.vue'
import PackNeeds from './PackNeeds.vue'
import { describePack, exportPack, packWords, type Pack } from './packs'
import PackState from './PackState.vue'
import VersionsDialog from './VersionsDialog.vue'

const props = defineProps<{ id: string }>()

const t = texts({
  back: ['All skill packs', '全部技能包'],
  loss: [
    'All its versions are deleted, and the steps that name it will fail.',
    '它的所有版本都会被删除，用到它的步骤将会失败。',
  ],
  builtIn: [
    'It comes with Lingshu and cannot be changed. Export it and upload it, and your copy takes its place.',
    '这是灵枢内置的技能包，不能修改。导出后再上传，你的副本就会取代它。',
  ],
  unlisted: [
    'Its author wants it used only on request, so name it in the chat, pin it to an agent or choose it in a step.',
    '作者要求仅在指定时使用，请在对话中点名、固定到智能体，或在步骤中选用。',
  ],
})

const [router, { attempt, confirm }] = [useRouter(), useFeedback()]
const params = { path: { id: props.id } }
const pack = useLoad(() => api.get('/packs/{id}', { params }))
const files = useTemplateRef('files')
const showsVersions = ref(false)

async function remove({ name }: Pack) {
  if (!(await confirm(shared.deleteTitle(name), t.loss, words.delete))) return
  if (!(await attempt(() => api.delete('/packs/{id}', { params }), shared.deleted))) return
  files.value?.discard()
  await router.push('/packs')
}
</script>

<template>
  <div class="page">
    <LoadState v-slot="{ data }" :load="pack">
      <section class="card stack" :aria-label="data.name">
        <header class="row wrap">
          <div class="row grow title">
            <IconButton :icon="ArrowLeft" :label="t.back" @click="router.push('/packs')" />
            <h2 class="clip">{{ data.emoji }} {{ data.name }}</h2>
            <PackState :available="data.available" />
            <MarkTags :of="data" />
          </div>
          <CriticalSwitch v-if="!data.built_in" kind="packs" :of="data" @changed="pack.reload" />
          <span class="small muted">{{ data.built_in ? packWords.builtIn : packWords.version(data.version) }}</span>
          <NButton v-if="!data.built_in" @click="showsVersions = true">{{ packWords.versions }}</NButton>
          <NButton @click="attempt(() => exportPack(id, data.version))">{{ packWords.export }}</NButton>
          <NButton v-if="canChange(data) && !data.built_in" @click="remove(data)">{{ words.delete }}</NButton>
        </header>
        <p>{{ describePack(data) }}</p>
        <p v-if="data.built_in" class="muted">{{ t.builtIn }}</p>
        <p v-if="data.unlisted" class="muted">{{ t.unlisted }}</p>
      </section>
      <PackNeeds :pack="data" @changed="pack.data = $event" />
      <PackFiles ref="files" :pack="data" :reload="pack.reload" />
      <VersionsDialog v-if="showsVersions" :pack="data" @restored="pack.data = $event" @close="showsVersions = false" />
    </LoadState>
  </div>
</template>

<style scoped>
.title {
  min-width: 240px;
}
p {
  overflow-wrap: anywhere;
}
</style>
