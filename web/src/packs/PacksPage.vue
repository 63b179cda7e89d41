<script setup lang="ts">
import { Package } from '@lucide/vue'
import { computed, ref } from 'vue'
import { useRouter } from 'vue-router'
import { canEdit } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import AddButton from '@/configuration/AddButton.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import MarkTags from '@/teams/MarkTags.vue'
import NewPackDialog from './NewPackDialog.vue'
import { describePack, loadPacks, packWords, type Pack } from './packs'
import PackState from './PackState.vue'
import UploadButtons from './UploadButtons.vue'

const t = texts({
  about: [
    'A skill pack teaches agents a way of working: instructions, and perhaps scripts. Upload one from ClawHub or OpenClaw, write your own, or ask an agent in a chat to write it.',
    '技能包把一套做法教给智能体，其中有说明，也可以带脚本。你可以上传 ClawHub 或 OpenClaw 的技能包、自己编写，或在对话中请智能体来写。',
  ],
  search: ['Search skill packs', '搜索技能包'],
  add: ['New pack', '新建技能包'],
  lacks: (names: string[]) => [`Lacks ${names.join(', ')}`, `缺少 ${names.join('、')}`],
})

const router = useRouter()
const packs = useLoad(loadPacks)
const [search, isAdding] = [ref(''), ref(false)]
const shown = computed(() => {
  const wanted = search.value.trim().toLowerCase()
  return packs.data?.filter((pack) => `${pack.name} ${describePack(pack)}`.toLowerCase().includes(wanted)) ?? []
})

const open = ({ id }: Pack) => router.push(`/packs/${id}`)
</script>

<template>
  <div class="page">
    <p class="muted">{{ t.about }}</p>
    <div class="row wrap">
      <div class="grow search"><SearchBox v-model="search" :label="t.search" /></div>
      <UploadButtons v-if="canEdit" @uploaded="open" />
      <AddButton v-if="canEdit" type="primary" @click="isAdding = true">{{ t.add }}</AddButton>
    </div>
    <LoadState :load="packs">
      <div v-if="shown.length" class="packs">
        <RouterLink v-for="pack in shown" :key="pack.id" :to="`/packs/${pack.id}`" class="card pack">
          <span class="row">
            <span v-if="pack.emoji" aria-hidden="true">{{ pack.emoji }}</span>
            <h2 class="grow clip">{{ pack.name }}</h2>
            <MarkTags :of="pack" />
            <PackState :available="pack.available" />
          </span>
          <span class="muted description">{{ describePack(pack) }}</span>
          <span class="row small">
            <span class="grow clip lacks">{{ pack.available ? '' : t.lacks(pack.missing) }}</span>
            <span class="muted">{{ pack.built_in ? packWords.builtIn : packWords.version(pack.version) }}</span>
          </span>
        </RouterLink>
      </div>
      <EmptyState v-else class="card" :icon="Package" :title="shared.noMatch" />
    </LoadState>
    <NewPackDialog v-if="isAdding" @made="open" @close="isAdding = false" />
  </div>
</template>

<style scoped>
.search {
  min-width: 200px;
}
.search > * {
  max-width: 320px;
}
.packs {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr));
  gap: 14px;
}
.pack {
  display: grid;
  grid-template: auto 1fr auto / minmax(0, 1fr);
  gap: 8px;
  color: inherit;
}
.pack:hover {
  border-color: var(--accent);
}
.description {
  display: -webkit-box;
  align-self: start;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
.lacks {
  color: var(--warn);
}
</style>
