<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { visit } from '@/shell/session'
import { viaNames } from '../words'
import PolicyForm from './PolicyForm.vue'
import SourceDialog from './SourceDialog.vue'
import type { Kind } from './sources'

const t = texts({
  policy: ['Passwords and logins', '密码与登录策略'],
  ldap: [
    'People log in with their account in OpenLDAP or Active Directory, on the usual login form.',
    '用户在登录页直接使用 OpenLDAP 或 Active Directory 中的账号和密码登录。',
  ],
  oidc: [
    'People log in at your OpenID Connect provider, with a button on the login page.',
    '用户点击登录页上的按钮，前往单位的 OpenID Connect 身份提供方登录。',
  ],
  setUp: ['Set up', '配置'],
  inUse: ['In use', '已启用'],
  removeTitle: (name: string) => [`Remove “${name}”?`, `移除“${name}”？`],
  removeEffect: [
    'Its people can no longer log in. Their accounts and work stay, for when it is set up again.',
    '其用户将无法再登录。账号和数据会保留，重新配置后即可恢复。',
  ],
})

const { attempt, confirm } = useFeedback()
const settings = useLoad(() => api.get('/sign-in'))
const editing = ref<Kind>()

async function refresh() {
  await settings.reload()
  visit.value = await api.get('/session')
}

async function remove(kind: Kind) {
  if (!(await confirm(t.removeTitle(viaNames[kind]), t.removeEffect, words.remove))) return
  await attempt(() => api.delete(`/sign-in/${kind}`).then(refresh))
}
</script>

<template>
  <div class="page sign-in">
    <LoadState v-slot="{ data }" :load="settings">
      <div class="sources">
        <PanelCard v-for="kind in ['ldap', 'oidc'] as const" :key="kind" :title="viaNames[kind]">
          <template #aside>
            <ToneTag v-if="data[kind]" tone="good">{{ t.inUse }}</ToneTag>
          </template>
          <p class="small muted grow">{{ t[kind] }}</p>
          <div class="row">
            <span class="grow clip mono small">{{
              kind === 'ldap' ? data.ldap?.config.url : data.oidc?.config.issuer
            }}</span>
            <NButton v-if="data[kind]" size="small" @click="remove(kind)">{{ words.remove }}</NButton>
            <NButton size="small" @click="editing = kind">{{ data[kind] ? words.edit : t.setUp }}</NButton>
          </div>
        </PanelCard>
      </div>
      <PanelCard :title="t.policy"><PolicyForm :policy="data.policy" @saved="refresh" /></PanelCard>
      <SourceDialog
        v-if="editing"
        :kind="editing"
        :saved="data[editing]"
        @saved="refresh"
        @close="editing = undefined"
      />
    </LoadState>
  </div>
</template>

<style scoped>
.sign-in {
  max-width: 1040px;
}
.sources {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr));
  gap: 14px;
}
</style>
