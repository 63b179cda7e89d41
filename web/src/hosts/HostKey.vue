<!-- A fingerprint for a person to judge. Given a saved `host`, trusting it pins it there. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '@/api'
import { canManage } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'

const props = defineProps<{ fingerprint: string; isChanged?: boolean; host?: string }>()
const emit = defineEmits<{ trusted: [fingerprint: string] }>()

const t = texts({
  first: [
    'Is this the host’s fingerprint? Nothing secret is sent until you trust it. On the host, this prints it:',
    '请核对主机的指纹。信任之前，不会发送任何凭据。在主机上执行以下命令可以查看：',
  ],
  changed: [
    'This is not the key that was trusted, so it may be another machine. Trust it only if the host’s admin confirms the change. On the host, this prints the fingerprint:',
    '这不是原先信任的密钥，对方可能是另一台机器。请先向主机管理员核实。在主机上执行以下命令可以查看指纹：',
  ],
  trust: ['Trust this key', '信任此密钥'],
})

const { attempt } = useFeedback()

async function trust() {
  const { host: id, fingerprint } = props
  const pin = (id: string) =>
    api.post('/hosts/{id}/trust', { params: { path: { id } }, body: { host_key: fingerprint } })
  if (!id || (await attempt(() => pin(id)))) emit('trusted', fingerprint)
}
</script>

<template>
  <div class="host-key" :class="{ changed: isChanged }">
    <strong class="mono">{{ fingerprint }}</strong>
    <p class="small muted">
      {{ isChanged ? t.changed : t.first }} <code>ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub</code>
    </p>
    <NButton v-if="canManage" size="small" :type="isChanged ? 'error' : 'primary'" @click="trust">{{
      t.trust
    }}</NButton>
  </div>
</template>

<style scoped>
.host-key {
  display: grid;
  gap: 6px;
  justify-items: start;
  justify-self: stretch;
  padding: 10px 12px;
  border-radius: 6px;
  background: var(--warn-soft);
  overflow-wrap: anywhere;
}
.changed {
  background: var(--bad-soft);
}
code {
  display: block;
  font-size: 11.5px;
}
</style>
