<!-- How another program asks an agent of the plaza. -->
<script setup lang="ts">
import { KeyRound } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { canEdit, space } from '@/api/space'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ChoiceField from '@/configuration/ChoiceField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { plazaWords, type Listing } from '../plaza'
import CallView from './CallView.vue'

const props = defineProps<{ listing: Listing }>()
defineEmits<{ close: [] }>()

const t = texts({
  own: [
    'It runs in your space, with your rights and memory, never its publisher’s.',
    '它在你的空间里运行，使用你的权限和记忆，而不是发布者的。',
  ],
  direct: ['At its provider', '直接调用提供方'],
  through: ['Through Lingshu', '通过灵枢调用'],
  useFirst: ['This works once you have chosen “Use it”.', '需要先点击“直接使用”，才能这样调用。'],
  theirKey: (variable: string) => [
    `Set ${variable} to the key that its provider gave you.`,
    `请先把环境变量 ${variable} 设为提供方发给你的密钥。`,
  ],
  yourKey: (variable: string) => [
    `Set ${variable} to one of your API keys, or:`,
    `请先把环境变量 ${variable} 设为你的 API 密钥，或者：`,
  ],
  make: ['Make a key and fill it in', '创建密钥并填入'],
  made: [
    'Copy it now: the key is not shown again. It can read and run things in this space, but change none. Revoke it under',
    '请立即复制，密钥不会再次显示。它可以在本空间查看和执行，但不能修改。如需撤销，请前往',
  ],
  keys: ['API keys', 'API 密钥'],
})

const { attempt } = useFeedback()
const base = new URL('.', document.baseURI).href
const load = useLoad(() =>
  api.get('/templates/{id}/api', { params: { path: { id: props.listing.id }, query: { base } } }),
)

const road = ref<'direct' | 'through'>('direct')
const roads = computed(() => (['direct', 'through'] as const).map((value) => ({ value, label: t[value] })))
const call = computed(() => (road.value === 'through' && load.data?.through_lingshu) || load.data)
/** A key to Lingshu must never be put in a command that goes to someone else. */
const isOurs = computed(() => props.listing.kind !== 'outside' || call.value !== load.data)

const [key, isMaking] = [ref<string>(), ref(false)]

async function makeKey() {
  const name = `${[...props.listing.name].slice(0, 40).join('')} ${formatTime(Date.now())}`
  const scope = { access: 'run' as const, spaces: [space.value!.id] }
  isMaking.value = true
  await attempt(async () => (key.value = (await api.post('/api-keys', { body: { name, scope } })).key ?? undefined))
  isMaking.value = false
}
</script>

<template>
  <CardDialog :title="`${plazaWords.api} · ${listing.name}`" :width="760" :mask-closable="!key" @close="$emit('close')">
    <LoadState v-slot="{ data }" :load="load">
      <div v-if="call" class="stack">
        <ChoiceField v-if="data.through_lingshu" v-model="road" :choices="roads" />
        <p v-if="isOurs" class="muted">{{ listing.kind === 'outside' ? t.useFirst : t.own }}</p>
        <CallView :call="call" :secret="isOurs ? key : undefined" />
        <p v-if="isOurs && key" class="small" role="status">
          {{ t.made }} <RouterLink to="/configuration/keys">{{ t.keys }}</RouterLink>
        </p>
        <div v-else-if="call.key_variable" class="row wrap">
          <span class="small muted">{{ t[isOurs ? 'yourKey' : 'theirKey'](call.key_variable) }}</span>
          <NButton
            v-if="isOurs"
            size="small"
            secondary
            type="primary"
            :loading="isMaking"
            :disabled="!canEdit || !space"
            @click="makeKey"
          >
            <template #icon><KeyRound :size="14" /></template>{{ t.make }}
          </NButton>
        </div>
      </div>
    </LoadState>
    <template #footer>
      <div class="row">
        <span class="grow" /><NButton @click="$emit('close')">{{ words.close }}</NButton>
      </div>
    </template>
  </CardDialog>
</template>
