<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { reactive, ref } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { say, texts } from '@/language'
import { words } from '@/language/words'
import { viaNames } from '../words'
import { FIELDS, firstConfig, SHAPES, type Config, type Kind } from './sources'
import SourceTest from './SourceTest.vue'

const props = defineProps<{ kind: Kind; saved: Schemas['SignInSettings'][Kind] }>()
const emit = defineEmits<{ saved: [] }>()

const t = texts({
  shapes: ['Fill in the usual settings for', '填入常用设置：'],
  startTls: [
    'Encrypt with StartTLS. Without it, passwords cross the network in the clear.',
    '使用 StartTLS 加密。不加密时，密码将以明文在网络中传输。',
  ],
  kept: ['Saved; type to replace it', '已保存，输入可替换'],
  allowed: ['Only these groups may log in', '仅允许这些用户组登录'],
  admins: ['Groups of administrators', '管理员用户组'],
  auditors: ['Groups of auditors', '审计员用户组'],
  groupsHelp: [
    'One group on each line. With none on the left, everyone may log in; with no other, roles are set on the users’ page. A team’s own admin chooses the groups that join it.',
    '每行一个用户组。第一栏留空则所有人都可登录；后两栏都留空则角色在用户管理中设置。哪些用户组加入团队，由该团队的管理员决定。',
  ],
})

const ROLES = ['allowed', 'admins', 'auditors'] as const
const { success } = useFeedback()
const config = reactive<Config>({ ...(props.saved?.config ?? firstConfig(props.kind)) })
const groups = reactive(Object.fromEntries(ROLES.map((role) => [role, props.saved?.groups?.[role]?.join('\n') ?? ''])))
const secret = ref('')

const lines = (text = '') => text.split('\n').flatMap((line) => line.trim() || [])
const source = () => ({
  config,
  groups: Object.fromEntries(ROLES.map((role) => [role, lines(groups[role])])),
  secret: secret.value || undefined,
})

async function save() {
  await api.put(`/sign-in/${props.kind}`, { body: source() })
  emit('saved')
  success(words.saved)
}
</script>

<template>
  <FormDialog :title="viaNames[kind]" :send="save" :width="720">
    <div v-if="kind === 'ldap'" class="row wrap">
      <span class="small muted">{{ t.shapes }}</span>
      <NButton v-for="(shape, name) in SHAPES" :key="name" size="tiny" @click="Object.assign(config, shape)">{{
        name
      }}</NButton>
    </div>
    <div class="fields">
      <template v-for="{ name, label, help, placeholder, isWide } in FIELDS[kind]" :key="name">
        <TextField
          v-if="name === 'secret'"
          v-model="secret"
          field="secret"
          type="password"
          autocomplete="new-password"
          :label="say(label)"
          :placeholder="saved?.has_secret ? t.kept : ''"
        />
        <TextField
          v-else
          v-model="config[name]"
          :class="{ wide: isWide }"
          :field="`config.${name}`"
          :type="name === 'ca' ? 'textarea' : undefined"
          :label="say(label)"
          :help="help && say(help)"
          :placeholder="placeholder"
        />
        <NCheckbox
          v-if="name === 'url' && config.url?.startsWith('ldap:')"
          v-model:checked="config.start_tls"
          class="wide"
          >{{ t.startTls }}</NCheckbox
        >
      </template>
    </div>
    <div class="fields">
      <TextField
        v-for="role in ROLES"
        :key="role"
        v-model="groups[role]"
        type="textarea"
        :label="t[role]"
        :field="`groups.${role}`"
        class="third"
      />
      <p class="small muted wide">{{ t.groupsHelp }}</p>
    </div>
    <SourceTest :kind="kind" :source="source" />
  </FormDialog>
</template>

<style scoped>
.fields {
  display: flex;
  flex-wrap: wrap;
  gap: 10px 12px;
}
.fields > * {
  flex: 1 1 260px;
}
.fields > .third {
  flex-basis: 190px;
}
.fields > .wide {
  flex-basis: 100%;
}
</style>
