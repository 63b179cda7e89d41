<!-- Stands where the buttons would be, for someone whose role is too low. -->
<script setup lang="ts">
import { Lock } from '@lucide/vue'
import type { TeamRole } from '@/api/space'
import { texts } from '@/language'

defineProps<{ needs: TeamRole }>()

const t = texts({
  admin: ['Only the team’s admins can change this.', '只有团队管理员可以修改。'],
  editor: ['Viewers can look at this, but cannot change it.', '查看者只能查看，不能修改。'],
})
</script>

<template>
  <p class="row small muted" role="note"><Lock :size="13" />{{ needs === 'admin' ? t.admin : t.editor }}</p>
</template>
