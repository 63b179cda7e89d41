<!-- What a listing's author can do with it, and an admin. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { defineAsyncComponent, ref } from 'vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import { plazaPath } from '../links'
import { at, plazaOf, plazaWords, type ListingDetail } from '../plaza'

const CardEditor = defineAsyncComponent(() => import('./CardEditor.vue'))
const OutsideDialog = defineAsyncComponent(() => import('../agents/OutsideDialog.vue'))
const PublishDialog = defineAsyncComponent(() => import('../publish/PublishDialog.vue'))

const props = defineProps<{ listing: ListingDetail }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  update: ['Publish a new version', '发布新版本'],
  withdraw: ['Withdraw', '下架'],
  withdrawTitle: (name: string) => [`Withdraw “${name}”?`, `下架“${name}”？`],
  withdrawal: [
    'Nobody can find or import it any more. Copies that were imported go on working.',
    '下架后，其他人将无法找到或导入它。已经导入的副本不受影响。',
  ],
  restore: ['Offer it again', '重新上架'],
  restored: ['It is on offer again', '已重新上架'],
  erase: ['Delete for good', '永久删除'],
  erasure: [
    'Its versions, ratings and feedback are deleted, and cannot be brought back.',
    '它的全部版本、评分和反馈都会删除，无法恢复。',
  ],
})

const [router, { attempt, confirm }] = [useRouter(), useFeedback()]
const showing = ref<'update' | 'card'>()
const { id, kind } = props.listing

async function withdraw() {
  if (!(await confirm(t.withdrawTitle(props.listing.name), t.withdrawal, t.withdraw))) return
  if (await attempt(() => api.delete('/templates/{id}', at(id)), plazaWords.withdrawn)) emit('changed')
}

async function restore() {
  if (await attempt(() => api.patch('/templates/{id}', { ...at(id), body: { withdrawn: false } }), t.restored))
    emit('changed')
}

async function erase() {
  if (!(await confirm(shared.deleteTitle(props.listing.name), t.erasure, words.delete))) return
  const params = { path: { id }, query: { erase: true } }
  if (await attempt(() => api.delete('/templates/{id}', { params }), shared.deleted)) await router.push(plazaPath(kind))
}
</script>

<template>
  <template v-if="listing.is_mine && !listing.withdrawn">
    <NButton v-if="canEdit" size="small" quaternary @click="showing = 'update'">{{ t.update }}</NButton>
    <NButton size="small" quaternary @click="showing = 'card'">{{ plazaWords.editCard }}</NButton>
  </template>
  <template v-if="listing.may_withdraw">
    <NButton v-if="!listing.withdrawn" size="small" quaternary type="error" @click="withdraw">{{ t.withdraw }}</NButton>
    <template v-else>
      <NButton size="small" secondary type="primary" @click="restore">{{ t.restore }}</NButton>
      <NButton v-if="!listing.is_shipped" size="small" quaternary type="error" @click="erase">{{ t.erase }}</NButton>
    </template>
  </template>
  <CardEditor v-if="showing === 'card'" :listing="listing" @saved="emit('changed')" @close="showing = undefined" />
  <OutsideDialog
    v-else-if="showing && kind === 'outside'"
    :replaces="listing"
    @published="emit('changed')"
    @close="showing = undefined"
  />
  <PublishDialog
    v-else-if="showing"
    :kind="plazaOf(kind)"
    :replaces="listing"
    @published="emit('changed')"
    @close="showing = undefined"
  />
</template>
